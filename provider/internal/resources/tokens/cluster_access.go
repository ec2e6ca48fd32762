package tokens

import (
	"context"
	"fmt"

	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// Access is embedded by the state of a resource that keeps a kubeconfig.
type Access struct {
	// KubeConfig is a kubeconfig for the cluster. A resource keeps one token for it, renews it in the first
	// update after it expires, and revokes it when deleted. A lookup without `generateKubeConfig`, and an import
	// until its first update, make no token: theirs holds the provider's own.
	KubeConfig string `pulumi:"kubeConfig" provider:"secret" wire:"-"`
	// KubeConfigExpiresAt is when the token in `kubeConfig` is due for renewal, in RFC 3339. It is empty if
	// the token never expires or is the provider's own.
	KubeConfigExpiresAt string `pulumi:"kubeConfigExpiresAt" wire:"-"`
}

var _ interface {
	engine.Demanding
	engine.Keeper
} = Access{}

// KubeconfigChoice is the extra argument of a lookup that returns a kubeconfig.
type KubeconfigChoice struct {
	// GenerateKubeConfig makes a new token for `kubeConfig` on every call, previews included. Without it,
	// `kubeConfig` holds the provider's own token.
	GenerateKubeConfig bool `pulumi:"generateKubeConfig,optional" wire:"-"`
}

// Plan plans a new kubeconfig if its token is due, the cluster's endpoints change, or an update is going to
// make the first token.
func (a Access) Plan(plan *engine.Edits, endpointsChange bool) {
	if endpointsChange || ExpiresWithin(a.KubeConfigExpiresAt, 0) || (len(plan.Changes) > 0 || plan.Resumes) && a.token() == "" {
		plan.Renew("kubeConfig", "kubeConfigExpiresAt")
	}
}

// token is the one that was made for the kubeconfig, if one was.
func (a Access) token() string { return parseKubeconfig(a.KubeConfig).ownToken() }

// ReadPaths lists what Read gets, as far as state tells.
func (a Access) ReadPaths() []string {
	if own := a.token(); own != "" {
		return []string{tokenPath(tokenID(own))}
	}
	return nil
}

// Read brings the kubeconfig up to date with the cluster's endpoints and Rancher's CA, and notes a token that is
// due. Where no token was made for it, it holds the provider's own.
func (a *Access) Read(ctx context.Context, task *engine.Task, client rancher.Reader, target Target) error {
	if task.Resumes && a.KubeConfig == "" {
		return nil // the next up makes it
	}
	return a.rewrite(ctx, task, client, target, func(ctx context.Context, own string) (namedUser, error) {
		if own == "" {
			token, err := client.Token(ctx)
			return newUser(borrowedUser, token), err
		}
		return newUser(target.Name, own), a.noteExpiry(ctx, client, target, own)
	})
}

// Renew is Read that makes a token if there is no good one. The old one goes only once the new one is in hand.
func (a *Access) Renew(ctx context.Context, task *engine.Task, client *rancher.Client, target Target) error {
	var old string
	err := a.rewrite(ctx, task, client, target, func(ctx context.Context, own string) (namedUser, error) {
		if old = own; old != "" {
			if err := a.noteExpiry(ctx, client, target, old); err != nil || !ExpiresWithin(a.KubeConfigExpiresAt, 0) {
				return newUser(target.Name, old), err
			}
		}
		token, err := mintToken(ctx, task, client, Request{Description: "Kubeconfig for " + target.Name, ClusterID: target.scope()})
		if err == nil {
			a.KubeConfigExpiresAt = ExpiresAt(token)
		}
		return newUser(target.Name, token.String("token")), err
	})
	if err != nil || old == a.token() {
		return err
	}
	lasting, stop := engine.WithGracePeriod(ctx) // state is about to forget it, Ctrl-C or not
	defer stop()
	return revoke(lasting, task, client, old)
}

// Demand implements engine.Demanding.
func (Access) Demand(ctx context.Context, client rancher.Reader) error {
	return rancher.RequireTokenAPI(ctx, client)
}

// WarnOfKept implements engine.Keeper. It names the token, unless that is known to be of no use.
func (a Access) WarnOfKept(ctx context.Context, task *engine.Task, client rancher.Reader) {
	if a.token() == "" {
		return
	}
	id := tokenID(a.token())
	token, err := client.Get(rancher.WithoutRetry(ctx), tokenPath(id))
	if !rancher.IsNotFound(err) && !token.Bool("expired") {
		task.Warn(ctx, fmt.Sprintf("The cluster is gone, and a refresh cannot revoke the token %s of its kubeconfig. "+
			"Delete it under Account & API Keys, or with DELETE %s/%[1]s.", id, tokensPath))
	}
}

// Revoke implements engine.Keeper. It revokes the token that was made for the kubeconfig.
func (a Access) Revoke(ctx context.Context, task *engine.Task, client *rancher.Client) error {
	return revoke(ctx, task, client, a.token())
}

// GenerateKubeconfig is the last step of a lookup that takes a KubeconfigChoice.
func GenerateKubeconfig(targetOf func(rancher.Object) Target) engine.LookupStep {
	return func(ctx context.Context, task *engine.Task, client *rancher.Client, args property.Map, cluster rancher.Object) (property.Map, error) {
		target, made := targetOf(cluster), Access{}
		if !shape.ToStruct[KubeconfigChoice](args).GenerateKubeConfig || target.ID == "" {
			return property.Map{}, nil
		}
		err := made.Renew(ctx, task, client, target)
		return shape.FromStruct(made), err
	}
}

func (a *Access) noteExpiry(ctx context.Context, client rancher.Reader, target Target, token string) error {
	found, err := getToken(ctx, client, tokenID(token))
	if scope := target.scope(); works(found) && (scope == "" || found.String("clusterId") == scope) {
		a.KubeConfigExpiresAt = ExpiresAt(found)
	} else if err == nil {
		a.KubeConfigExpiresAt = dueNow(a.KubeConfigExpiresAt)
	}
	return err
}

// userFor gives a kubeconfig's user, from the token that was made for it, if one was.
type userFor func(ctx context.Context, own string) (namedUser, error)

func (a *Access) rewrite(ctx context.Context, task *engine.Task, client rancher.Reader, target Target, user userFor) error {
	current := parseKubeconfig(a.KubeConfig)
	err := task.Wait(ctx, await.Success(func(ctx context.Context) error {
		// Everything that can fail comes before a token is made, so that it always reaches state.
		endpoints, err := target.endpoints(ctx, client)
		if err != nil {
			return err
		}
		user, err := user(ctx, current.ownToken())
		if err != nil || user.User.Token == "" {
			return err
		}
		if next := assemble(target.Name, []entry{{user, endpoints}}); !current.sameAs(ctx, client, next) {
			a.KubeConfig = next.String()
		}
		return nil
	}))
	if err != nil {
		return fmt.Errorf("kubeConfig: %w", err)
	}
	return nil
}
