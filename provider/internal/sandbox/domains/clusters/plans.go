package clusters

import (
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// Plan is what the controls have asked of a cluster.
type Plan struct {
	Held, Joined, Offline bool
	Failure               string
}

// plans are kept by name, so that one can be set before its cluster exists.
var plans = core.StateByName[Plan]()

func planOf(s *core.Server, cluster object) Plan {
	if plan, found := plans(s)[core.DisplayName(cluster)]; found {
		return plan
	}
	return plans(s)[tree.NameOf(cluster)]
}

// Steer runs a control on a cluster that is given by name or ID, and acts on the change at once.
// It takes the lock, and hands the change the cluster's name.
func Steer(s *core.Server, cluster string, change func(name string)) {
	s.Locked(func() {
		id := clusterID(s, cluster)
		if id != "" {
			cluster = core.DisplayName(s.Get(kinds.Clusters.Named(id)))
		}
		change(cluster)
		Advance(s, id)
	})
}

func clusterID(s *core.Server, nameOrID string) string {
	for _, o := range s.List(kinds.Clusters.All()) {
		if tree.NameOf(o) == nameOrID || core.DisplayName(o) == nameOrID {
			return tree.NameOf(o)
		}
	}
	return ""
}
