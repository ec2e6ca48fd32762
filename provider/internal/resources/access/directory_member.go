package access

import (
	"context"
	"fmt"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/data"
)

// displayNameKey gives its display name to the user that Rancher makes for a binding.
const displayNameKey = "auth.cattle.io/principal-display-name"

// createMember binds a directory's user through Kubernetes. Norman would look them up at the provider of the
// caller's own token, and a local administrator's knows nobody but local users.
func createMember[A hasMember](ctx context.Context, op *engine.Op[A, A], kind, scope string) error {
	member, place := op.Args.member(), op.Input(scope).AsString()
	if providerOf(member.UserPrincipalID) == "" {
		return op.Post(ctx)
	}
	shown, err := op.Encode()
	if err != nil {
		return err
	}
	namespace, scopeField := place, "clusterName"
	if scope == "projectId" {
		scopeField = "projectName"
		if err := op.Wait(ctx, await.Success(func(ctx context.Context) (err error) {
			namespace, err = data.StorageNamespace(ctx, op.Client, place)
			return err
		})); err != nil {
			return fmt.Errorf("projectId: %w", err)
		}
	}
	id := namespace + ":" + member.Name
	api := engine.Management(kind, id)
	binding := rancher.Object{
		"apiVersion": api.APIVersion, "kind": kind, "metadata": map[string]any{"namespace": namespace, "name": member.Name},
		scopeField: place, "roleTemplateName": member.RoleTemplateID, "userPrincipalName": member.UserPrincipalID,
	}
	if member.UserID != "" {
		binding["userName"] = member.UserID
	}
	// Only a caller who logged in through that provider is told.
	if principal, _ := op.Client.Get(rancher.WithoutRetry(ctx), rancher.Path("/v3/principals/%s", member.UserPrincipalID)); principal.String("name") != "" {
		binding.Set(principal.String("name"), "metadata", "annotations", displayNameKey)
	}
	for _, field := range []string{"labels", "annotations"} {
		for key, value := range shown.Map(field) {
			binding.Set(value, "metadata", field, key)
		}
	}
	made, err := op.PostOnce(ctx, postOfBinding(op.Client, api, binding))
	if rancher.IsAlreadyExists(err) {
		return fmt.Errorf("%w\nTo manage the existing one, run: pulumi import %s NAME %s", err, engine.Token(kind), engine.ShellQuote(id))
	}
	if err != nil {
		return err
	}
	shown["id"], shown["uuid"] = id, made.String("metadata", "uid")
	op.SetLive(shown)
	return op.Wait(ctx, await.Success(op.Fetch))
}

func postOfBinding(client *rancher.Client, api *engine.Kube, binding rancher.Object) engine.Post {
	const clockSlack = 2 * time.Second // timestamps are in whole seconds
	since := client.Now().Add(-clockSlack)
	return engine.Post{
		Client: client, Path: api.CollectionPath(), Body: binding,
		Key: func(rancher.Object) string { return api.ObjectPath() },
		Search: func(ctx context.Context) ([]rancher.Object, error) {
			found, err := client.Get(ctx, api.ObjectPath())
			created, _ := time.Parse(time.RFC3339, found.String("metadata", "creationTimestamp")) // without one it is old
			if created.Before(since) || found["userPrincipalName"] != binding["userPrincipalName"] || found["roleTemplateName"] != binding["roleTemplateName"] {
				return nil, rancher.UnlessHidden(err)
			}
			return []rancher.Object{found}, nil
		},
	}
}
