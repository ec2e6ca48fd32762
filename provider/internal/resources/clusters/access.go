package clusters

import (
	"context"
	"fmt"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/access"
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

// KubeconfigChoice is the extra argument of a lookup that returns a kubeconfig.
type KubeconfigChoice struct {
	// GenerateKubeConfig makes a new token for `kubeConfig` on every call, previews included. Without it,
	// `kubeConfig` holds the provider's own token.
	GenerateKubeConfig bool `pulumi:"generateKubeConfig,optional" wire:"-"`
}

// OweKubeconfig makes the next update renew the kubeconfig. A create calls it first, in case it is cut short.
func (a *Access) OweKubeconfig() { a.KubeConfigExpiresAt = dueNow(a.KubeConfigExpiresAt) }

// Unfinished reports whether a create was cut short before it had made the kubeconfig.
func (a *Access) Unfinished() bool { return a.KubeConfig == "" && a.KubeConfigExpiresAt != "" }

func isPast(timestamp string) bool { return access.ExpiresWithin(timestamp, 0) }

// PlanKubeconfig plans a new kubeconfig if its token is due, the cluster's endpoints change, or an update
// is going to make the first token.
func PlanKubeconfig[A, S any](plan *engine.Plan[A, S], kept Access, endpointsChange bool) {
	if endpointsChange || isPast(kept.KubeConfigExpiresAt) || len(plan.Changes) > 0 && parseKubeconfig(kept.KubeConfig).ownToken() == "" {
		plan.Renew("kubeConfig", "kubeConfigExpiresAt")
	}
}

// KeepKubeconfig brings a kubeconfig up to date with the cluster's endpoints and Rancher's CA. Only a create, an
// update or a lookup with generateKubeConfig makes a token, and only if there is no good one.
func KeepKubeconfig[A, S any](ctx context.Context, op *engine.Op[A, S], target Target, kept *Access) error {
	asked := op.Inputs.Get("generateKubeConfig")
	keeper := keeper{
		client: op.Client, target: target, kept: kept, prior: parseKubeconfig(kept.KubeConfig),
		mayMint: op.Writes() || op.Phase == engine.LookingUp && asked.IsBool() && asked.AsBool(),
	}
	if err := op.Retry(ctx, keeper.keep); err != nil {
		return fmt.Errorf("kubeConfig: %w", err)
	}
	// The old token goes only once the new one is in hand.
	if old := keeper.prior.ownToken(); old != parseKubeconfig(kept.KubeConfig).ownToken() {
		lasting, stop := engine.Outlast(ctx) // state is about to forget it, Ctrl-C or not
		defer stop()
		return revoke(lasting, op, old)
	}
	return nil
}

// RevokeKubeconfig revokes the token that a resource made for its kubeconfig.
func RevokeKubeconfig[A, S any](ctx context.Context, op *engine.Op[A, S], kept Access) error {
	return revoke(ctx, op, parseKubeconfig(kept.KubeConfig).ownToken())
}

// keeper is one update of a resource's kubeconfig.
type keeper struct {
	client  *rancher.Client
	target  Target
	kept    *Access
	prior   kubeconfig
	mayMint bool
}

func (k keeper) keep(ctx context.Context) error {
	// Everything that can fail comes before the token is made, so that it always reaches state.
	endpoints, err := k.target.endpoints(ctx, k.client)
	if err != nil {
		return err
	}
	user, err := k.user(ctx)
	if err != nil || user.User.Token == "" {
		return err
	}
	next := assemble(k.target.Name, []entry{{user, endpoints}})
	if !k.prior.sameAs(ctx, k.client, next) {
		k.kept.KubeConfig = next.String()
	}
	return nil
}

// user returns who the kubeconfig logs in as, and notes when that token is due.
func (k keeper) user(ctx context.Context) (namedUser, error) {
	if token := k.prior.ownToken(); token != "" {
		found, err := getToken(ctx, k.client, tokenID(token))
		scope, expiresAt := k.target.scope(), access.ExpiresAt(found)
		good := works(found) && (scope == "" || found.String("clusterId") == scope)
		if good {
			k.kept.KubeConfigExpiresAt = expiresAt
		} else if err == nil {
			k.kept.OweKubeconfig()
		}
		if err != nil || good && !isPast(expiresAt) || !k.mayMint {
			return newUser(k.target.Name, token), err
		}
	}
	if k.kept.Unfinished() && !k.mayMint {
		return namedUser{}, nil
	}
	if !k.mayMint {
		token, err := k.client.Token(ctx)
		return newUser(borrowedUser, token), err
	}
	token, err := mintToken(ctx, k.client, access.TokenRequest{Description: "Kubeconfig for " + k.target.Name, ClusterID: k.target.scope()})
	if err == nil {
		k.kept.KubeConfigExpiresAt = access.ExpiresAt(token)
	}
	return newUser(k.target.Name, token.String("token")), err
}
