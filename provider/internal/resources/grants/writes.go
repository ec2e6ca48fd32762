package grants

import (
	"context"
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/data"
)

// A mark is an annotation that says which resource a binding belongs to.
type mark struct{ key, value string }

// converge repeats a pass that reads the bindings and mends them, until it finds nothing to do.
func converge(ctx context.Context, task *engine.Task, pass func(context.Context) (await.Status, error)) error {
	first := true
	return task.Wait(ctx, func(ctx context.Context) (await.Status, error) {
		status, err := pass(ctx)
		if first && err == nil && !status.Done {
			first = false
			return pass(ctx) // most writes show at once
		}
		return status, err
	})
}

// mend makes the bindings that are missing, and only then deletes the surplus ones, so that nobody whose role
// changes is without one. It is done when there is neither.
func mend(ctx context.Context, client *rancher.Client, wanted []grant, present, surplus []binding, by mark) (await.Status, error) {
	status := await.Done
	for _, g := range wanted {
		if isGiven(g, present) {
			continue
		}
		if err := give(ctx, client, g, by); err != nil {
			return await.Status{}, fmt.Errorf("adding %s: %w", g, err)
		}
		status = await.Pending("waiting for Rancher to list %s", g)
	}
	for _, b := range surplus {
		status = await.Pending("waiting for the binding %s to go", b.id())
		if b.isLeaving() {
			continue
		}
		if _, err := client.Delete(ctx, b.scope.collection+rancher.Path("/%s", b.id())); err != nil && !rancher.IsNotFound(err) {
			return await.Status{}, fmt.Errorf("removing %s as %s: %w", b.subject().id, b.role(), err)
		}
	}
	return status, nil
}

// give makes a binding through Kubernetes, since Norman refuses a directory's user to a local administrator.
// Its name follows from what it says, so a repeat after a lost reply cannot make a second one.
func give(ctx context.Context, client *rancher.Client, g grant, by mark) (err error) {
	api := engine.Management(g.scope.kind, fmt.Sprintf("grant-%.8x", sha256.Sum256([]byte(g.role+"\n"+g.field+"\n"+g.id))))
	object := rancher.Object{"apiVersion": api.APIVersion, "kind": api.Kind, strings.TrimSuffix(g.field, "Id") + "Name": g.id}
	switch g.scope {
	case global:
		object["globalRoleName"] = g.role
	case inCluster:
		object["roleTemplateName"], object["clusterName"], api.Namespace = g.role, g.place, g.place
	case inProject:
		object["roleTemplateName"], object["projectName"] = g.role, g.place
		if api.Namespace, err = data.StorageNamespace(ctx, client, g.place); err != nil {
			return err
		}
	}
	object.Set(api.Name, "metadata", "name")
	object.Set(by.value, "metadata", "annotations", by.key)
	if _, err = client.Post(rancher.Repeatable(ctx), api.CollectionPath(), object); rancher.IsAlreadyExists(err) {
		return nil
	}
	return err
}

func (m mark) on(b binding) string { return b.String("annotations", m.key) }

// put marks a binding that was there already.
func (m mark) put(ctx context.Context, client *rancher.Client, b binding) error {
	patch := rancher.Object{}
	patch.Set(m.value, "metadata", "annotations", m.key)
	if _, err := client.Patch(ctx, engine.Management(b.scope.kind, b.id()).ObjectPath(), patch); !rancher.IsNotFound(err) {
		return err
	}
	return nil
}
