package hosted

import (
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/domains/clusters"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// providerOf returns eks, aks, gke, ali or okeEngine for a cluster that a cloud runs.
func providerOf(cluster object) string {
	for _, provider := range []string{"eks", "aks", "gke", "ali", "okeEngine"} {
		if tree.Get(cluster, "spec."+provider+"Config") != nil {
			return provider
		}
	}
	return ""
}

// Driver drives the clusters that a cloud runs. No cloud is contacted.
var Driver = clusters.Driver{
	Owns: func(cluster object) bool { return providerOf(cluster) != "" },
	Begin: func(s *core.Server, cluster object) {
		provider := providerOf(cluster)
		tree.Set(cluster, "status.driver", strings.ToUpper(provider))
		s.SetConditionBecause(cluster, "Provisioned", "Unknown", "", "Waiting on "+provider+" crd to be initialized")
	},
	Build: func(*core.Server, object, object, clusters.Plan) bool { return true },
	Report: func(cluster object) {
		provider, status := providerOf(cluster), tree.Branch(cluster, "status")
		status["driver"], status["provider"] = strings.ToUpper(provider), provider
		status[provider+"Status"] = object{"upstreamSpec": tree.Get(cluster, "spec."+provider+"Config")}
	},
	Write: func(c *core.Call, _ object, w *core.Write) error {
		if !tree.Flag(c.Get(kinds.ClusterDrivers.Named("oraclecontainerengine")), "spec.active") {
			tree.Set(w.Obj, "spec.okeEngineConfig", tree.Get(w.Old, "spec.okeEngineConfig")) // The field exists only while its driver is active.
		}
		return nil
	},
	Read: func(view object) {
		tree.Set(view, "okeEngineConfig.privateKeyContents", nil)
		tree.Set(view, "okeEngineConfig.privateKeyPassphrase", nil)
	},
}
