package engine

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// ErrGone is what a step returns, perhaps wrapped, for an object that no longer exists.
var ErrGone = errors.New("it does not exist")

// isGone reports whether err shows that this object no longer exists. A 404 for any other says nothing of it.
func (v *Subject) isGone(err error) bool {
	if failure, failed := errors.AsType[*rancher.Error](err); failed && rancher.IsNotFound(err) {
		if path, _, _ := strings.Cut(failure.Path, "?"); path == v.API().ObjectPath() {
			return true
		}
	}
	return errors.Is(err, ErrGone)
}

// orClusterGone tells a deleted cluster from an offline one, which Rancher's answers do not.
func (v *Subject) orClusterGone(ctx context.Context, err error) error {
	cluster := v.API().cluster()
	if cluster == "" || !rancher.IsClusterUnavailable(err) {
		return err
	}
	object, lookupErr := v.Client.Get(ctx, rancher.ClusterPath(cluster))
	if rancher.IsNotFound(lookupErr) {
		return fmt.Errorf("cluster %q: %w", cluster, ErrGone)
	}
	if state := object.String("state"); state != "" {
		return &unavailable{cluster, state, object.String("transitioningMessage"), err}
	}
	return err
}

// unavailable says why a cluster does not answer, in Rancher's words.
type unavailable struct {
	cluster, state, message string
	cause                   error
}

func (u *unavailable) Error() string {
	text := fmt.Sprintf("cluster %s is unavailable (%s)", u.cluster, u.state)
	if u.message != "" {
		text += ": " + u.message
	}
	return text
}

func (u *unavailable) Unwrap() error { return u.cause }
