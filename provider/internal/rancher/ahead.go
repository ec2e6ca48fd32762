package rancher

import (
	"context"
	"sync"
)

// ReadAhead asks for objects at once, and returns a Reader whose first Get of each path has that answer. It is for
// reads that would otherwise wait for another's reply. Stop ends those that nobody has wanted.
func ReadAhead(ctx context.Context, reader Reader, paths []string) (_ Reader, stop func()) {
	// Retries and their messages are left to the Get that wants the object.
	ctx, cancel := context.WithCancel(WithoutRetry(WithProgress(ctx, nil)))
	ahead, running := &readerAhead{Reader: reader}, new(sync.WaitGroup)
	for _, path := range paths {
		f := &flight[Object]{done: make(chan struct{})}
		ahead.flights.Store(path, f)
		running.Go(func() {
			defer close(f.done)
			f.value, f.err = reader.Get(ctx, path)
		})
	}
	return ahead, func() { cancel(); running.Wait() }
}

type readerAhead struct {
	Reader
	flights sync.Map // path to *flight[Object]
}

func (r *readerAhead) Get(ctx context.Context, path string) (Object, error) {
	if stored, asked := r.flights.LoadAndDelete(path); asked {
		f, _ := stored.(*flight[Object])
		select {
		case <-f.done:
			if !mayPass(f.err) {
				return f.value, f.err
			}
		case <-ctx.Done():
		}
	}
	return r.Reader.Get(ctx, path)
}
