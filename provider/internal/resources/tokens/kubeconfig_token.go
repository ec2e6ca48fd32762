package tokens

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// mintToken makes a kubeconfig's token, which by default lasts as long as those that Rancher makes for its own.
// Its generateKubeconfig action is not used: a token of that whose reply is lost cannot be told from others.
func mintToken(ctx context.Context, task *engine.Task, client *rancher.Client, request Request) (rancher.Object, error) {
	if request.TTL == 0 {
		const name = "kubeconfig-default-token-ttl-minutes"
		text, err := setting(ctx, client, name)
		if err != nil {
			return nil, err
		}
		minutes, err := strconv.Atoi(cmp.Or(text, "0"))
		if err != nil {
			return nil, fmt.Errorf("the setting %s is %q, which is not a number", name, text)
		}
		request.TTL = time.Duration(minutes) * time.Minute
	}
	return Mint(ctx, task, client, request)
}

// setting reads a setting once for all the clusters of a run. One that the server lacks is empty.
func setting(ctx context.Context, client rancher.Reader, name string) (string, error) {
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

func tokenID(token string) string {
	id, _, _ := strings.Cut(token, ":")
	return id
}

func tokenPath(id string) string { return tokensPath + rancher.Path("/%s", id) }

// getToken returns nil for a token that is gone, or is another user's.
func getToken(ctx context.Context, client rancher.Reader, id string) (rancher.Object, error) {
	token, err := client.Get(ctx, tokenPath(id))
	if rancher.IsNotFound(err) || rancher.IsForbidden(err) {
		return nil, nil
	}
	return token, err
}

func works(token rancher.Object) bool {
	return token != nil && !token.Bool("expired") && token["enabled"] != false
}

// dueNow returns an expiry that has passed.
func dueNow(expiresAt string) string {
	if ExpiresWithin(expiresAt, 0) {
		return expiresAt
	}
	return time.Now().UTC().Format(time.RFC3339)
}

// revoke deletes a token, unless the provider itself is using it.
func revoke(ctx context.Context, task *engine.Task, client *rancher.Client, token string) error {
	if own, err := client.Token(ctx); token == "" || token == own || err != nil {
		return err
	}
	err := Revoke(ctx, task, client, tokenID(token))
	if rancher.IsForbidden(err) || rancher.IsExtTokenRefused(err) {
		task.Warn(ctx, "the old kubeconfig's token was not revoked: "+err.Error())
		return nil
	}
	return err
}
