// Package apps declares chart repositories and the Helm releases that Rancher installs from them.
package apps

import "github.com/pulumi/pulumi-rancher2/provider/internal/engine"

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
