package tokens

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterref"
)

// KubeconfigArgs declares a kubeconfig.
type KubeconfigArgs struct {
	// ClusterIDs are the clusters that it opens: a Cluster's ID, or a ClusterV2's `clusterV1Id` or own ID. Each
	// gets a context of its name, and the first is the current one.
	ClusterIDs []string `pulumi:"clusterIds" provider:"replaceOnChanges" wire:"-"`
	// Description says, in Rancher's list of tokens, what the kubeconfig is for.
	Description string `pulumi:"description,optional" provider:"replaceOnChanges" wire:"-"`
	// TTL is the lifetime to ask for, in seconds. Without it, the setting `kubeconfig-default-token-ttl-minutes`
	// decides. Rancher grants at most `auth-token-max-ttl-minutes`, and `expiresAt` shows what was granted.
	TTL int `pulumi:"ttl,optional" provider:"replaceOnChanges" wire:"-"`
	// RenewBefore replaces the kubeconfig on the first `up` that runs this many seconds or fewer before it expires.
	RenewBefore int `pulumi:"renewBefore,optional" wire:"-"`
}

// KubeconfigState is a kubeconfig with its tokens.
type KubeconfigState struct {
	KubeconfigArgs
	// KubeConfig is the file's text, as kubectl and the Kubernetes provider take it.
	KubeConfig string `pulumi:"kubeConfig" provider:"secret" wire:"-"`
	// ExpiresAt is when the first of its tokens expires, in RFC 3339. It is empty if none does, and in the
	// past once a refresh has found one revoked or disabled.
	ExpiresAt string `pulumi:"expiresAt" wire:"-"`
	// TokenIDs are the IDs of its tokens, in the order of `clusterIds`.
	TokenIDs []string `pulumi:"tokenIds" wire:"-"`
}

// Demand implements engine.Demanding.
func (KubeconfigState) Demand(ctx context.Context, client rancher.Reader) error {
	return rancher.RequireTokenAPI(ctx, client)
}

type (
	kubeconfigView = engine.View[KubeconfigArgs, KubeconfigState]
	kubeconfigOp   = engine.Op[KubeconfigArgs, KubeconfigState]
)

// Kubeconfig is a kubeconfig for one or more clusters, as the user that the provider acts as. It holds one token
// for each cluster, which opens that cluster's Kubernetes API and nothing else.
//
// It is replaced on the first `up` after it expires, or after a refresh finds a token revoked. The new one is
// handed to whatever depends on it before the old one is revoked. Deleting it revokes its tokens.
var Kubeconfig = engine.Resource[KubeconfigArgs, KubeconfigState]{
	Name: "Kubeconfig", TakesClusterV2ID: true,
	API: func(id string, _ KubeconfigState) engine.API {
		return engine.Norman{Collection: tokensPath, ID: id}
	},
	Import:   engine.NoImport(secretShownOnce),
	Validate: validateKubeconfig,
	Plan: func(plan *engine.Plan[KubeconfigArgs, KubeconfigState]) {
		unfinished := len(plan.State.TokenIDs) < len(plan.State.ClusterIDs)
		if unfinished || ExpiresWithin(plan.State.ExpiresAt, seconds(plan.Args.RenewBefore)) {
			plan.Replace("renewBefore")
		}
	},
	Create: issueKubeconfig,
	Read:   inspectKubeconfig,
	Update: func(context.Context, *kubeconfigOp) error { return nil },
	Delete: func(ctx context.Context, op *kubeconfigOp) (err error) {
		for _, id := range op.State.TokenIDs {
			err = errors.Join(err, Revoke(ctx, op.Task, op.Client, id))
		}
		return err
	},
}

func validateKubeconfig(_ context.Context, check *engine.Check[KubeconfigArgs]) {
	if len(check.Args.ClusterIDs) == 0 && check.Known("clusterIds") {
		check.Fail("clusterIds", "needs at least one cluster")
	}
	validateLifetime(check, "kubeconfig", check.Args.TTL, check.Args.RenewBefore)
	for i, id := range check.Args.ClusterIDs {
		if path := fmt.Sprintf("clusterIds[%d]", i); strings.TrimSpace(id) == "" && check.Known(path) {
			check.Fail(path, "is empty")
		}
	}
}

// destination is a cluster of a kubeconfig.
type destination struct {
	Target
	endpoints []namedCluster
}

func destinations(ctx context.Context, v *kubeconfigView) ([]destination, error) {
	var all []destination
	for i, id := range v.State.ClusterIDs {
		var next destination
		err := v.Wait(ctx, await.Success(func(ctx context.Context) error {
			cluster, err := clusterref.GetManagementCluster(ctx, v.Client, id)
			if err != nil {
				return err
			}
			next.Target = TargetOf(cluster)
			if slices.ContainsFunc(all, func(d destination) bool { return d.Name == next.Name }) {
				next.Name += "-" + next.ID // two Fleet workspaces can hold the same name
			}
			next.endpoints, err = next.Target.endpoints(ctx, v.Client)
			return err
		}))
		if err == nil && slices.ContainsFunc(all, func(d destination) bool { return d.ID == next.ID }) {
			err = fmt.Errorf("the cluster %s is in the list already", next.ID)
		}
		if err != nil {
			return nil, fmt.Errorf("clusterIds[%d]: %w", i, err)
		}
		all = append(all, next)
	}
	return all, nil
}

func issueKubeconfig(ctx context.Context, op *kubeconfigOp) error {
	clusters, err := destinations(ctx, op.View)
	if err != nil {
		return err
	}
	var entries []entry
	for _, cluster := range clusters {
		request := Request{
			Description: cmp.Or(op.Args.Description, "Kubeconfig for "+cluster.Name), ClusterID: cluster.ID, TTL: seconds(op.Args.TTL),
		}
		token, err := mintToken(ctx, op.Task, op.Client, request)
		if err != nil {
			return err
		}
		// From here on a failure leaves the tokens in state, for the next up to revoke.
		op.ID = cmp.Or(op.ID, token.String("id"))
		op.State.TokenIDs = append(op.State.TokenIDs, token.String("id"))
		op.State.ExpiresAt = cmp.Or(op.State.ExpiresAt, ExpiresAt(token))
		entries = append(entries, entry{newUser(cluster.Name, token.String("token")), cluster.endpoints})
	}
	op.State.KubeConfig = assemble(clusters[0].Name, entries).String()
	if ExpiresWithin(op.State.ExpiresAt, seconds(op.Args.RenewBefore)) {
		op.Warn(ctx, "renewBefore: Rancher granted a shorter lifetime than this, so every up will replace the kubeconfig")
	}
	return nil
}

// inspectKubeconfig notes a token that no longer works, and follows a change of the clusters' endpoints or CA.
func inspectKubeconfig(ctx context.Context, v *kubeconfigView) error {
	working, left := 0, 0
	for _, id := range v.State.TokenIDs {
		token, err := getToken(ctx, v.Client, id)
		if err != nil {
			return err
		}
		if token != nil {
			left++
		}
		if works(token) {
			working++
		}
	}
	if left == 0 {
		// A 403 means gone only to a user who may read their tokens at all.
		_, err := v.Client.List(ctx, tokensPath)
		return cmp.Or(err, engine.ErrGone)
	}
	prior := parseKubeconfig(v.State.KubeConfig)
	if working < len(v.State.ClusterIDs) || len(prior.Users) != working {
		v.State.ExpiresAt = dueNow(v.State.ExpiresAt)
		return nil
	}
	clusters, err := destinations(ctx, v)
	if rancher.IsNotFound(err) {
		return nil // the other clusters' tokens are still ours to revoke
	}
	var entries []entry
	for i, cluster := range clusters {
		entries = append(entries, entry{prior.Users[i], cluster.endpoints})
	}
	if next := assemble(prior.CurrentContext, entries); err == nil && !prior.sameAs(ctx, v.Client, next) {
		v.State.KubeConfig = next.String()
	}
	return err
}
