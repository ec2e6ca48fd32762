package hosted

import (
	"context"
	"fmt"
	"net/http"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

func deleteCluster(ctx context.Context, op *clusterOp) error {
	if err := op.Remove(ctx); err != nil {
		return err
	}
	blocks := shape.FromStruct(op.State.Clouds)
	for _, c := range clouds {
		if c.configKind != "" && !blocks.Get(c.property).IsNull() {
			return awaitOperator(ctx, op, c)
		}
	}
	return nil
}

// awaitOperator waits until the operator has let go of the cluster. It starts only once the cluster has left
// Rancher, and needs the cloud credential to the end, even for a cluster that was imported.
func awaitOperator(ctx context.Context, op *clusterOp, c cloud) error {
	config := engine.Kube{
		APIVersion: c.service() + ".cattle.io/v1", Kind: c.configKind, Namespace: "cattle-global-data", Name: op.ID,
	}
	_, err := op.Client.Get(ctx, config.ObjectPath())
	switch {
	case rancher.StatusOf(err) == http.StatusNotFound: // the kind is missing too until the operator has been installed
		return nil
	case rancher.IsForbidden(err):
		op.Warn(ctx, fmt.Sprintf("The cluster has left Rancher, but you may not read its %s, which shows when the operator has finished. "+
			"Keep the cloud credential until then: without it, a cluster that Rancher built stays in its cloud.", c.configKind))
		return nil
	case err == nil:
		err = op.AwaitGone(ctx, config)
	}
	if err != nil {
		return fmt.Errorf("the cluster has left Rancher, and its operator, which needs the cloud credential, is not known to have finished "+
			"with the %s %s/%s: %w", c.configKind, config.Namespace, op.ID, err)
	}
	return nil
}
