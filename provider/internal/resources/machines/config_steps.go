package machines

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/drivers"
)

// awaitKind judges a 404 for the kind itself, which is served only while its driver is active.
func awaitKind(ctx context.Context, v *configView, err error, waited time.Duration) (await.Status, error) {
	if rancher.StatusOf(err) != http.StatusNotFound || rancher.IsNotFound(err) {
		return await.Status{}, err
	}
	return drivers.AwaitServed(ctx, v.Client, driverOfKind(v.Args.kind()), err, waited)
}

func readConfig(ctx context.Context, v *configView) (err error) {
	if v.State.Kind == "" && v.State.kind() == "" {
		err = fetchOfAnyKind(ctx, v)
	} else {
		err = v.Fetch(ctx)
	}
	if err != nil {
		return err
	}
	if v.Phase == engine.Importing {
		prefix := cmp.Or(v.Live.String("metadata", "generateName"), v.State.Name)
		v.State.GenerateName = strings.TrimSuffix(strings.TrimPrefix(prefix, "nc-"), "-")
	}
	readDriverConfig(v)
	return nil
}

// fetchOfAnyKind finds a config by its ID, which does not say what kind it is.
func fetchOfAnyKind(ctx context.Context, v *configView) error {
	active, err := drivers.ListActive(ctx, v.Client)
	if err != nil {
		return err
	}
	found, missing := map[string]rancher.Object{}, engine.ErrGone
	for _, driver := range active {
		kind := kindOfDriver(driver.String("name"))
		config, err := v.Client.Get(ctx, v.State.locate(kind).ObjectPath())
		switch {
		case err == nil:
			found[kind] = config
		case rancher.IsForbidden(err):
			missing = err // a standard user is told this of a missing config too
		case rancher.StatusOf(err) != http.StatusNotFound:
			return err
		}
	}
	switch kinds := slices.Sorted(maps.Keys(found)); len(kinds) {
	case 0:
		return missing
	case 1:
		v.SetLive(found[kinds[0]])
		return nil
	default:
		return fmt.Errorf("configs of the kinds %s have this name: choose one with an ID such as %s/%s/%s",
			strings.Join(kinds, " and "), v.State.FleetNamespace, kinds[0], v.State.Name)
	}
}

// deleteConfig allows for a config that went with its cluster. A standard user's rights on it went too,
// and then only a dry run of creating it again shows that it is gone.
func deleteConfig(ctx context.Context, op *configOp) error {
	err := op.Remove(ctx)
	if !rancher.IsForbidden(err) {
		return err
	}
	api := op.State.locate(op.State.Kind)
	probe := rancher.Object{"apiVersion": api.APIVersion, "kind": api.Kind}
	probe.Set(api.Name, "metadata", "name")
	probe.Set(op.State.Annotations, "metadata", "annotations") // the webhook wants the creator, and adds none in a dry run
	if _, taken := op.Client.Post(rancher.Repeatable(ctx), api.CollectionPath()+"?dryRun=All", probe); taken != nil {
		return err
	}
	return nil
}
