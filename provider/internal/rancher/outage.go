package rancher

import (
	"context"
	"net/http"
	"time"
)

// outagePause is how long a server that failed a probe is taken to be down, without being asked.
const outagePause = 30 * time.Second

// outageCause says why the server is down, or returns nil. One request without a reply may be the fault of its
// own path, so a request that any server answers decides.
func (s *server) outageCause(ctx context.Context) *Error {
	if s.outage.Load() == nil {
		return nil
	}
	select {
	case s.probeTurn <- struct{}{}:
		defer func() { <-s.probeTurn }()
	case <-ctx.Done():
		return nil
	}
	if cause := s.outage.Load(); cause == nil || time.Now().Before(s.downUntil) {
		return cause
	}
	failure := s.try(ctx, &request{method: http.MethodGet, path: versionPath, into: new(string)}, min(singleTryLimit, s.config.Timeout))
	switch {
	case ctx.Err() != nil:
		return nil
	case failure == nil || failure.Status != 0:
		s.outage.Store(nil)
		return nil
	}
	s.downUntil = time.Now().Add(outagePause)
	return failure
}
