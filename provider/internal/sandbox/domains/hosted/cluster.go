package hosted

import (
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/domains/clusters"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// Driver drives the clusters that a cloud runs. No cloud is contacted.
var Driver = clusters.Driver{
	Owns: func(cluster object) bool { return serviceOf(cluster) != nil },
	Begin: func(s *core.Server, cluster object) {
		provider := serviceOf(cluster).name
		tree.Set(cluster, "status.driver", strings.ToUpper(provider))
		s.SetConditionBecause(cluster, "Provisioned", "Unknown", "", "Waiting on "+provider+" crd to be initialized")
	},
	Build: operate,
	Report: func(cluster object) {
		v, status := serviceOf(cluster), tree.Branch(cluster, "status")
		status["driver"], status["provider"] = strings.ToUpper(v.name), v.name
		if v.configs == nil {
			// From rancher, pkg/controllers/management/clusterprovisioner/provisioner.go.
			tree.Set(status, "appliedSpec", object{"genericEngineConfig": v.specOf(cluster)})
			hideKey(tree.Child(status, "appliedSpec.genericEngineConfig"))
		}
	},
	Write: func(c *core.Call, _ object, w *core.Write) error {
		if !tree.Flag(c.Get(kinds.ClusterDrivers.Named("oraclecontainerengine")), "spec.active") {
			tree.Set(w.Obj, "spec.okeEngineConfig", tree.Get(w.Old, "spec.okeEngineConfig")) // The field exists only while its driver is active.
		}
		tree.Set(w.Obj, "spec.okeEngineConfig.description", nil) // It is not among the driver's GetDriverCreateOptions.
		return nil
	},
	Read: func(view object) { hideKey(tree.Child(view, "okeEngineConfig")) },
}

func hideKey(block object) {
	delete(block, "privateKeyContents")
	delete(block, "privateKeyPassphrase")
}
