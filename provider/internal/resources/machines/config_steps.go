package machines

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// kindIsUnknown reports a 404 for the kind itself, which is served only while its driver is active.
func kindIsUnknown(err error) bool {
	return rancher.StatusOf(err) == http.StatusNotFound && !rancher.IsNotFound(err)
}

// fetchOfAnyKind finds a config by its ID, which does not say what kind it is.
func fetchOfAnyKind(ctx context.Context, op *configOp) error {
	drivers, err := op.Client.List(ctx, nodeDriversPath+"?active=true")
	if err != nil {
		return err
	}
	found, missing := map[string]rancher.Object{}, engine.ErrGone
	for _, driver := range drivers {
		if !driver.Bool("active") || driver.String("name") == "" {
			continue
		}
		kind := kindOfDriver(driver.String("name"))
		config, err := op.Client.Get(ctx, op.State.locate(kind).ObjectPath())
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
		op.Saw(found[kinds[0]])
		return nil
	default:
		return fmt.Errorf("configs of the kinds %s have this name: choose one with an ID such as %s/%s/%s",
			strings.Join(kinds, " and "), op.State.FleetNamespace, kinds[0], op.State.Name)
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
	twin := rancher.Object{"apiVersion": api.APIVersion, "kind": api.Kind}
	twin.Set(api.Name, "metadata", "name")
	twin.Set(op.State.Annotations, "metadata", "annotations") // the webhook wants the creator, and adds none in a dry run
	if _, taken := op.Client.Post(rancher.Repeatable(ctx), api.CollectionPath()+"?dryRun=All", twin); taken != nil {
		return err
	}
	return nil
}
