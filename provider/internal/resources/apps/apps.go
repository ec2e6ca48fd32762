// Package apps declares chart repositories and the Helm releases that Rancher installs from them.
package apps

import (
	"context"
	"net/http"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// All lists the package's resources and functions.
var All = []engine.Entry{
	&AppV2,
	&CatalogV2,
	&GetChartVersions,
}

// catalogAPI locates an object of catalog.cattle.io.
func catalogAPI(cluster, kind, namespace, name string) engine.Kube {
	return engine.Kube{Cluster: cluster, APIVersion: "catalog.cattle.io/v1", Kind: kind, Namespace: namespace, Name: name}
}

// catalogTypes waits for a new agent, which opens its tunnel before it defines the types of catalog.cattle.io.
// The cluster counts as connected only after that.
func catalogTypes[A, S any](clusterOf func(S) string) engine.Need[A, S] {
	return engine.Need[A, S]{Refused: func(ctx context.Context, v *engine.View[A, S], err error, _ time.Duration) (await.Status, error) {
		if id := clusterOf(v.State); id != "local" && rancher.StatusOf(err) == http.StatusNotFound {
			cluster, readErr := v.Client.Get(ctx, rancher.ClusterPath(id))
			if readErr == nil && cluster.Condition("Connected").String("status") != "True" {
				return await.Pending("waiting for the agent of cluster %s to start", id), nil
			}
		}
		return await.Status{}, err
	}}
}
