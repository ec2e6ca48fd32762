package clusters

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/rand"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

const (
	tokensPath = "/v3/tokens"
	// mintTimeout bounds the making of a token, which goes on after Ctrl-C so that none is left behind.
	mintTimeout = 30 * time.Second
	// mintAttempts ends a mint whose replies never come.
	mintAttempts = 4
)

type tokenRequest struct {
	purpose string
	// scope is the one cluster that the token is for, if any.
	scope string
	// lifetime defaults to what Rancher gives its own kubeconfigs.
	lifetime time.Duration
}

type mintedToken struct{ value, expiresAt string }

// mintToken makes an API token. Unlike one from the generateKubeconfig action it has a description of our
// choosing, by which it is found and revoked if the reply with its secret is lost.
func mintToken(ctx context.Context, client *rancher.Client, request tokenRequest) (token mintedToken, err error) {
	if request.lifetime == 0 {
		if request.lifetime, err = defaultLifetime(ctx, client); err != nil {
			return token, err
		}
	}
	description := fmt.Sprintf("%s (Pulumi %s)", request.purpose, rand.String(8))
	body := rancher.Object{"description": description, "clusterId": request.scope, "ttl": request.lifetime.Milliseconds()}
	for range mintAttempts {
		if token, err = mintOnce(ctx, client, body); !rancher.IsUncertain(err) {
			break
		}
	}
	return token, err
}

func mintOnce(ctx context.Context, client *rancher.Client, body rancher.Object) (mintedToken, error) {
	if err := ctx.Err(); err != nil {
		return mintedToken{}, err
	}
	lasting, cancel := context.WithTimeout(context.WithoutCancel(ctx), mintTimeout)
	defer cancel()
	reply, err := client.Post(lasting, tokensPath, body)
	if status := rancher.StatusOf(err); status >= http.StatusBadRequest && status < http.StatusInternalServerError {
		return mintedToken{}, err
	}
	if reply.String("token") == "" {
		return mintedToken{}, errors.Join(cmp.Or(err, errors.New("the new token came without its secret")), revokeDescribed(ctx, client, body.String("description")))
	}
	token := mintedToken{value: reply.String("token")}
	if granted := time.Duration(reply.Int("ttl")) * time.Millisecond; granted > 0 {
		created, err := time.Parse(time.RFC3339, reply.String("created"))
		if err != nil {
			created = client.Now()
		}
		token.expiresAt = created.Add(granted).UTC().Format(time.RFC3339)
	}
	return token, nil
}

func revokeDescribed(ctx context.Context, client *rancher.Client, description string) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), mintTimeout)
	defer cancel()
	tokens, err := client.List(ctx, tokensPath)
	for _, token := range tokens {
		if token.String("description") == description {
			_, deleteErr := client.Delete(ctx, tokenPath(token.String("id")))
			if !rancher.IsNotFound(deleteErr) {
				err = errors.Join(err, deleteErr)
			}
		}
	}
	return err
}

func defaultLifetime(ctx context.Context, client *rancher.Client) (time.Duration, error) {
	const name = "kubeconfig-default-token-ttl-minutes"
	text, err := setting(ctx, client, name)
	if err != nil || text == "" {
		return 0, err
	}
	minutes, err := strconv.Atoi(text)
	if err != nil {
		return 0, fmt.Errorf("the setting %s is %q, which is not a number", name, text)
	}
	return time.Duration(minutes) * time.Minute, nil
}

// setting reads a setting once for all the clusters of a run. One that the server lacks is empty.
func setting(ctx context.Context, client *rancher.Client, name string) (string, error) {
	path := rancher.Path("/v3/settings/%s", name)
	object, err := client.CachedGet(ctx, path)
	if err != nil && !rancher.IsNotFound(err) {
		object, err = client.Get(ctx, path) // the cache keeps a failure too
	}
	if rancher.IsNotFound(err) {
		return "", nil
	}
	return cmp.Or(object.String("value"), object.String("default")), err
}

func tokenPath(token string) string {
	id, _, _ := strings.Cut(token, ":")
	return tokensPath + rancher.Path("/%s", id)
}

// inspectToken reports whether a token still works, also on the authorized endpoint of the cluster scope.
func inspectToken(ctx context.Context, client *rancher.Client, token, scope string) (good bool, expiresAt string, err error) {
	object, err := client.Get(ctx, tokenPath(token))
	if rancher.IsNotFound(err) || rancher.IsForbidden(err) {
		return false, "", nil
	}
	good = err == nil && !object.Bool("expired") && object["enabled"] != false && (scope == "" || object.String("clusterId") == scope)
	return good, object.String("expiresAt"), err
}

// revoke deletes a token, unless the provider itself is using it.
func revoke[A, S any](ctx context.Context, op *engine.Op[A, S], token string) error {
	if own, err := op.Client.Token(ctx); token == "" || token == own || err != nil {
		return err
	}
	err := op.Retry(ctx, func(ctx context.Context) error {
		_, err := op.Client.Delete(ctx, tokenPath(token))
		return err
	})
	switch {
	case rancher.IsForbidden(err):
		op.Warn(ctx, "the old kubeconfig's token was not revoked: "+err.Error())
	case err != nil && !rancher.IsNotFound(err):
		return fmt.Errorf("revoking the old kubeconfig's token: %w", err)
	}
	return nil
}
