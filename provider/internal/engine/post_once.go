package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"net/http"
	"slices"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

const (
	// replyWait is how long a write that is under way may go on after Ctrl-C or a timeout.
	replyWait = 15 * time.Second
	// maxLostReplies ends a POST whose replies never come.
	maxLostReplies = 5
)

// ErrMayHaveActed is a POST whose reply was lost, and whose effect could not be looked for.
var ErrMayHaveActed = errors.New("it may have taken effect, but looking for it failed too")

// WithGracePeriod returns a context that ends a little after ctx, so that a write under way can report its ID.
func WithGracePeriod(ctx context.Context) (context.Context, context.CancelFunc) {
	lasting, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(replyWait, cancel) })
	return lasting, func() { stop(); cancel() }
}

// Post is a request that must not take effect twice.
type Post struct {
	Client *rancher.Client
	Path   string
	Body   any
	// Search lists what the request may have made, each in the form of its reply.
	Search func(context.Context) ([]rancher.Object, error)
	// Key tells one result from another, so that no two operations take the same one.
	Key func(result rancher.Object) string
	// Late is how long a result may take to show after a lost reply, where a repeat would make a second one.
	Late time.Duration
	// Again accepts a refusal that is worth another try.
	Again func(error) bool
	// Discard is set where a result is useless without its reply, as a token is. The request is then repeated,
	// and Discard is given what it made in vain, or why that cannot be told.
	Discard func(ctx context.Context, orphans []rancher.Object, err error)
}

// PostOnce sends a request and returns its result. When a reply is lost it finds out what happened before it tries again.
func (t *Task) PostOnce(ctx context.Context, post Post) (rancher.Object, error) {
	p := posting{Post: post, session: t.Session}
	err := t.Wait(ctx, await.Success(p.try, func(err error) bool {
		return p.lostReplies < maxLostReplies && (rancher.IsUncertain(err) || p.Again != nil && p.Again(err))
	}))
	if p.Discard != nil && p.lostReplies > 0 {
		ctx, stop := WithGracePeriod(ctx)
		defer stop()
		orphans, err := p.unclaimed(ctx)
		p.Discard(ctx, slices.Collect(orphans), err)
	}
	return p.result, err
}

// posting is a Post over all its attempts.
type posting struct {
	Post
	session     *Session
	result      rancher.Object
	lostReplies int
}

func (p *posting) try(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	ctx, stop := WithGracePeriod(ctx)
	defer stop()
	err := p.send(ctx)
	// A 500 may follow the write, and a clash may be with our own earlier attempt.
	if rancher.IsUncertain(err) || rancher.StatusOf(err) == http.StatusInternalServerError && !rancher.IsClusterUnavailable(err) {
		p.lostReplies++
	} else if p.lostReplies == 0 || !rancher.IsAlreadyExists(err) {
		return err
	}
	if p.Discard != nil {
		return err
	}
	switch searchErr := p.recover(ctx, rancher.IsUncertain(err)); {
	case searchErr != nil:
		return fmt.Errorf("%s; %w: %s", err.Error(), ErrMayHaveActed, searchErr.Error())
	case p.result != nil:
		return nil
	}
	return err
}

func (p *posting) send(ctx context.Context) (err error) {
	defer p.session.expectReply(p.Path)()
	if p.result, err = p.Client.Post(ctx, p.Path, p.Body); err == nil {
		p.session.claim(p.Key(p.result))
	}
	return err
}

func (p *posting) recover(ctx context.Context, mayBeLate bool) error {
	giveUp := time.Now().Add(p.Late)
	return await.Until(ctx, func(ctx context.Context) (await.Status, error) {
		results, err := p.unclaimed(ctx)
		for p.result = range results {
			break
		}
		return await.Status{Done: p.result != nil || !mayBeLate || !time.Now().Before(giveUp)}, err
	})
}

// unclaimed yields the results that no other operation has, and claims each one that it yields.
func (p *posting) unclaimed(ctx context.Context) (iter.Seq[rancher.Object], error) {
	candidates, err := p.Search(ctx)
	if err = cmp.Or(err, p.session.awaitReplies(ctx, p.Path)); err != nil {
		candidates = nil
	}
	return func(yield func(rancher.Object) bool) {
		for _, candidate := range candidates {
			if p.session.claim(p.Key(candidate)) && !yield(candidate) {
				return
			}
		}
	}, err
}
