package rollout

import (
	"context"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// Machines lists the Cluster API Machines of a cluster. It finds none where the user may not see them.
func Machines(ctx context.Context, client rancher.Reader, cluster rancher.Object) ([]rancher.Object, error) {
	return listClusterAPI(ctx, client, cluster, "Machine")
}
