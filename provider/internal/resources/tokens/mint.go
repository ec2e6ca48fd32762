package tokens

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// tokensPath is the collection of the client's own tokens.
const tokensPath = "/v3/tokens" //nolint:gosec // a path, not a credential

// Request describes an API token to mint.
type Request struct {
	Description string
	// ClusterID limits the token to one cluster's Kubernetes API.
	ClusterID string
	// TTL is the lifetime asked for. Rancher turns zero into its default, and too much into its maximum.
	TTL time.Duration
}

// Mint makes one API token for the client's user, and returns it with its secret under "token". The secret
// is only in Rancher's reply, so a token whose reply is lost is revoked, and another is made.
func Mint(ctx context.Context, task *engine.Task, client *rancher.Client, request Request) (rancher.Object, error) {
	// Timestamps are too coarse to tell an orphan from a token that somebody relies on.
	var older []rancher.Object
	if err := task.Wait(ctx, await.Success(func(ctx context.Context) (err error) {
		older, err = client.List(ctx, tokensPath)
		return err
	})); err != nil {
		return nil, err
	}
	body := rancher.Object{"type": "token", "description": request.Description, "ttl": request.TTL.Milliseconds()}
	if request.ClusterID != "" {
		body["clusterId"] = request.ClusterID
	}
	token, err := task.PostOnce(ctx, engine.Post{
		Client: client, Path: tokensPath, Body: body,
		Key: func(token rancher.Object) string { return token.String("id") + token.String("created") },
		Search: func(ctx context.Context) ([]rancher.Object, error) {
			tokens, err := client.List(ctx, tokensPath)
			return slices.DeleteFunc(tokens, func(token rancher.Object) bool {
				return !request.describes(token) || token.String("lastUsedAt") != "" || rancher.Find(older, token.String("id"), "id") != nil
			}), err
		},
		Discard: func(ctx context.Context, orphans []rancher.Object, err error) {
			for _, orphan := range orphans {
				err = errors.Join(err, Revoke(ctx, task, client, orphan.String("id")))
			}
			if err != nil {
				task.Warn(ctx, fmt.Sprintf("a reply was lost, and an unused token described as %q may be left: %s", request.Description, err))
			}
		},
	})
	if err == nil && !strings.Contains(token.String("token"), ":") {
		return nil, errors.New("creating a token: the reply holds no secret")
	}
	return token, err
}

func (r Request) describes(token rancher.Object) bool {
	return token.Bool("isDerived") && token.String("description") == r.Description && token.String("clusterId") == r.ClusterID
}

// Revoke deletes a token of the client's user. One that is gone already is no error.
func Revoke(ctx context.Context, task *engine.Task, client *rancher.Client, id string) error {
	if err := remove(ctx, task, client, rancher.Path(tokensPath+"/%s", id)); err != nil {
		return fmt.Errorf("revoking the token %s: %w", id, err)
	}
	return nil
}

func remove(ctx context.Context, task *engine.Task, client *rancher.Client, path string) error {
	return task.Wait(ctx, await.Success(func(ctx context.Context) error {
		if _, err := client.Delete(ctx, path); !rancher.IsNotFound(err) {
			return err
		}
		return nil
	}))
}
