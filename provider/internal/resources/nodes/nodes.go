// Package nodes works on one machine of a cluster at a time: it lists them, drains one, and replaces one.
package nodes

import (
	"context"
	"net/url"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// All lists the package's resources and functions.
var All = []engine.Entry{
	&GetMachines,
	&MachineReplacement,
	&NodeMaintenance,
}

const nodesPath = "/v3/nodes"

// listNodes takes the cluster's ID in /v3.
func listNodes(ctx context.Context, client rancher.Reader, cluster string) ([]rancher.Object, error) {
	return client.List(ctx, rancher.Query(nodesPath, url.Values{"clusterId": {cluster}}))
}
