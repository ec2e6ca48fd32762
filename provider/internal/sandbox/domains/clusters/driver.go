package clusters

import "github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"

// Driver is one way in which a cluster gets its machines. Owns and Build are required.
type Driver struct {
	// Owns picks the driver's clusters.
	Owns func(cluster object) bool
	// Begin edits a new cluster, to show what it waits for.
	Begin func(s *core.Server, cluster object)
	// Build moves on a cluster that is neither held nor failed, and reports whether it is up. It must edit through the server.
	Build func(s *core.Server, cluster, twin object, plan Plan) bool
	// Fail plays a failure that the controls have asked for. Without it, the conditions of the cluster turn False.
	Fail func(s *core.Server, cluster object, reason string)
	// Report edits the status of a cluster that is up.
	Report func(cluster object)
	// Write completes each write through Norman, whoever owns the cluster. It may refuse.
	Write func(c *core.Call, in object, w *core.Write) error
	// Read completes each view in Norman, whoever owns the cluster.
	Read func(view object)
}

var driversOf = core.State[[]Driver]()

// imported drives the clusters that no other driver owns. They are up once their agent connects.
var imported = Driver{
	Begin: func(s *core.Server, cluster object) {
		s.SetCondition(cluster, "Pending", "Unknown", "")
		s.SetCondition(cluster, "Provisioned", "Unknown", "")
		s.SetConditionBecause(cluster, "Waiting", "Unknown", "", "Waiting for API to be available")
	},
	Build: func(_ *core.Server, _, _ object, plan Plan) bool { return plan.Joined },
}

func driverOf(s *core.Server, cluster object) Driver {
	for _, d := range *driversOf(s) {
		if d.Owns(cluster) {
			return d
		}
	}
	return imported
}
