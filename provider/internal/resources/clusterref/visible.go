package clusterref

import (
	"context"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// ListProvisioned lists the ClusterV2 objects of a Fleet workspace, or of all if it is empty. A standard user may not
// list them, and gets those that they have a role in: all is false then.
func ListProvisioned(ctx context.Context, client rancher.Reader, workspace string) (clusters []rancher.Object, all bool, err error) {
	clusters, err = client.List(ctx, Provisioned(workspace, "").CollectionPath())
	if !rancher.IsForbidden(err) {
		return clusters, true, err
	}
	visible, err := client.List(ctx, "/v3/clusters")
	for _, management := range visible {
		namespace := management.String("fleetWorkspaceName")
		if management.String("annotations", "provisioning.cattle.io/administrated") != "true" || workspace != "" && namespace != workspace {
			continue
		}
		cluster, err := client.Get(ctx, Provisioned(namespace, management.String("name")).ObjectPath())
		if err == nil {
			clusters = append(clusters, cluster)
		} else if !rancher.IsNotFound(err) && !rancher.IsForbidden(err) {
			return nil, false, err
		}
	}
	return clusters, false, err
}
