package tokens

import (
	"context"
	"fmt"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// secretShownOnce is why nothing that holds a token can be imported.
const secretShownOnce = "Rancher shows a token's secret only once, so declare a new one" //nolint:gosec // prose

func validateToken[A any](c *engine.Check[A], args TokenArgs) {
	if args.RenewBefore > 0 && !args.Renew && c.Known("renew") {
		c.Fail("renewBefore", "has no effect with `renew: false`; remove one of them")
		return
	}
	validateLifetime(c, "token", args.TTL, args.RenewBefore)
}

func planRenewal[A, S any](plan *engine.Plan[A, S], args TokenArgs, token IssuedToken) {
	due := token.Expired || !token.Enabled || ExpiresWithin(token.ExpiresAt, seconds(args.RenewBefore))
	if due && args.Renew && plan.Known("renew") {
		plan.Replace("renew")
	}
}

// observeToken keeps the lifetime that was asked for in `ttl`, and the one that was granted in `expiresAt`.
func observeToken[A, S any](v *engine.View[A, S], token rancher.Object, issued *IssuedToken) {
	if _, secret, whole := strings.Cut(token.String("token"), ":"); whole && issued.Token == "" {
		issued.Token, issued.SecretKey = token.String("token"), secret
	}
	token.Set(ExpiresAt(token), "expiresAt")
	if requested := v.Input("ttl"); requested.IsNumber() {
		token.Set(int64(requested.AsNumber())*1000, "ttl")
		token.Delete("created") // it no longer adds up with ttl
	}
}

// issue mints the resource's token as the user of owner.
func issue[A, S any](ctx context.Context, op *engine.Op[A, S], owner *rancher.Client, args TokenArgs) error {
	token, err := Mint(ctx, op.Task, owner, Request{Description: args.Description, ClusterID: args.ClusterID, TTL: seconds(args.TTL)})
	if err != nil {
		return err
	}
	if granted := token.Int("ttl") / 1000; granted > 0 && granted <= int64(args.RenewBefore) {
		op.Warn(ctx, fmt.Sprintf("renewBefore: Rancher granted only %d seconds, so every up will replace the token", granted))
	}
	op.SetLive(token)
	return nil
}

// labelToken writes labels and annotations through Kubernetes, since Rancher's own API drops them.
func labelToken[A, S any](ctx context.Context, op *engine.Op[A, S], old, next engine.Metadata) error {
	patch := rancher.Object{}
	patchEntries(patch, op.Live, "labels", old.Labels, next.Labels)
	patchEntries(patch, op.Live, "annotations", old.Annotations, next.Annotations)
	if len(patch) == 0 {
		return nil
	}
	return op.Wait(ctx, await.Success(func(ctx context.Context) error {
		stored, err := op.Client.Patch(ctx, engine.Management("Token", op.ID).ObjectPath(), patch)
		if rancher.IsForbidden(err) {
			op.Warn(ctx, "labels and annotations were not applied: only an administrator can put them on a token")
			return nil
		}
		if err == nil {
			op.SetLive(normanToken(stored))
		}
		return err
	}))
}

func patchEntries(patch, live rancher.Object, field string, old, next map[string]string) {
	for key := range old {
		if _, kept := next[key]; !kept && live.Get(field, key) != nil {
			patch.Set(nil, "metadata", field, key)
		}
	}
	for key, value := range next {
		if live.Get(field, key) != value {
			patch.Set(value, "metadata", field, key)
		}
	}
}

// normanToken spells a token that Kubernetes returned as Rancher's own API does, without its secret.
func normanToken(stored rancher.Object) rancher.Object {
	metadata := stored.Map("metadata")
	token := rancher.Object{
		"id": metadata.Get("name"), "name": metadata.Get("name"), "created": metadata.Get("creationTimestamp"),
		"labels": metadata.Get("labels"), "annotations": metadata.Get("annotations"),
		"userId": stored.Get("userId"), "description": stored.Get("description"), "ttl": stored.Get("ttl"),
		"enabled": stored.Get("enabled") != false,
	}
	if cluster := stored.String("clusterName"); cluster != "" {
		token["clusterId"] = cluster
	}
	token["expired"] = stored.Bool("expired") || ExpiresWithin(ExpiresAt(token), 0)
	return token
}
