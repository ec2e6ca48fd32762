package access

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/protocol"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

const (
	// TokensPath is the collection of the client's own tokens.
	TokensPath = "/v3/tokens" //nolint:gosec // a path, not a credential
	// maxLostReplies ends a mint whose replies never come.
	maxLostReplies = 5
)

// TokenRequest describes an API token to mint.
type TokenRequest struct {
	Description string
	// ClusterID limits the token to one cluster's Kubernetes API.
	ClusterID string
	// TTL is the lifetime asked for. Rancher turns zero, or too much, into its maximum.
	TTL time.Duration
}

// delivered tells tokens that have an owner from orphans: it lists each one whose reply reached
// this process. A mint under way holds the read lock.
var delivered struct {
	sync.RWMutex
	ids sync.Map
}

// Mint makes one API token for the client's user, and returns it with its secret under "token". The secret
// is only in Rancher's reply, so a token whose reply is lost is revoked, and another is made.
func Mint(ctx context.Context, client *rancher.Client, request TokenRequest) (rancher.Object, error) {
	// Timestamps are too coarse to tell an orphan from a token that somebody relies on.
	older, err := client.List(ctx, TokensPath)
	if err != nil {
		return nil, err
	}
	var token rancher.Object
	lost := 0
	err = await.Until(ctx, func(ctx context.Context) (_ await.Status, err error) {
		token, err = request.post(ctx, client)
		if rancher.IsUncertain(err) || rancher.StatusOf(err) == http.StatusInternalServerError {
			lost++
		}
		if rancher.IsConflict(err) || rancher.IsUncertain(err) && lost < maxLostReplies {
			return await.Pending("%s", err), nil
		}
		return await.Done, err
	})
	if lost > 0 {
		ctx, stop := engine.Outlast(ctx)
		defer stop()
		if err := request.revokeOrphans(ctx, client, older); err != nil {
			protocol.LogOf(ctx).Warning(fmt.Sprintf("a reply was lost, and an unused token described as %q may be left: %s", request.Description, err))
		}
	}
	if token != nil {
		return token, nil
	}
	return nil, err
}

func (r TokenRequest) post(ctx context.Context, client *rancher.Client) (rancher.Object, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	ctx, stop := engine.Outlast(ctx)
	defer stop()
	body := rancher.Object{"type": "token", "description": r.Description, "ttl": r.TTL.Milliseconds()}
	if r.ClusterID != "" {
		body["clusterId"] = r.ClusterID
	}
	delivered.RLock()
	defer delivered.RUnlock()
	token, err := client.Post(ctx, TokensPath, body)
	if err != nil {
		return nil, err
	}
	if !strings.Contains(token.String("token"), ":") {
		return nil, errors.New("creating a token: the reply holds no secret")
	}
	delivered.ids.Store(token.String("id")+token.String("created"), true)
	return token, nil
}

// revokeOrphans revokes the tokens that are new, are what we asked for, and have reached nobody.
func (r TokenRequest) revokeOrphans(ctx context.Context, client *rancher.Client, older []rancher.Object) error {
	tokens, err := client.List(ctx, TokensPath)
	if err != nil {
		return err
	}
	delivered.Lock() // waits for the replies that are on their way
	orphans := slices.DeleteFunc(tokens, func(token rancher.Object) bool {
		_, owned := delivered.ids.Load(token.String("id") + token.String("created"))
		return owned || !r.describes(token) || token.String("lastUsedAt") != "" ||
			slices.ContainsFunc(older, func(old rancher.Object) bool { return old.String("id") == token.String("id") })
	})
	delivered.Unlock()
	for _, orphan := range orphans {
		err = errors.Join(err, Revoke(ctx, client, orphan.String("id")))
	}
	return err
}

func (r TokenRequest) describes(token rancher.Object) bool {
	return token.Bool("isDerived") && token.String("description") == r.Description && token.String("clusterId") == r.ClusterID
}

// Revoke deletes a token of the client's user. One that is gone already is no error.
func Revoke(ctx context.Context, client *rancher.Client, id string) error {
	err := await.Until(ctx, func(ctx context.Context) (await.Status, error) {
		_, err := client.Delete(ctx, rancher.Path(TokensPath+"/%s", id))
		if rancher.IsConflict(err) {
			return await.Pending("%s", err), nil
		}
		return await.Done, err
	})
	if err != nil && !rancher.IsNotFound(err) {
		return fmt.Errorf("revoking the token %s: %w", id, err)
	}
	return nil
}
