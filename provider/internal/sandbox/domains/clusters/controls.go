package clusters

import (
	"fmt"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
)

// Controls decide what becomes of a cluster.
type Controls struct{ Sandbox *core.Server }

func (c Controls) plan(cluster string, change func(*Plan)) {
	Steer(c.Sandbox, cluster, func(name string) {
		plan := plans(c.Sandbox)[name]
		change(&plan)
		plans(c.Sandbox)[name] = plan
	})
}

// HoldCluster keeps a cluster, given by name or ID, from becoming ready or finishing an update.
func (c Controls) HoldCluster(cluster string) { c.plan(cluster, func(p *Plan) { p.Held = true }) }

// ReleaseCluster undoes [Controls.HoldCluster] and [Controls.FailProvisioning].
func (c Controls) ReleaseCluster(cluster string) {
	c.plan(cluster, func(p *Plan) { p.Held, p.Failure = false, "" })
}

// FailProvisioning makes a cluster fail with that message. In a ClusterV2, it is the machines and their plans that fail.
func (c Controls) FailProvisioning(cluster, message string) {
	c.plan(cluster, func(p *Plan) { p.Failure = message })
}

// Connect brings a cluster's agent online. A custom or imported cluster becomes active by it.
func (c Controls) Connect(cluster string) {
	c.plan(cluster, func(p *Plan) { p.Joined, p.Offline = true, false })
}

// Disconnect takes a cluster's agent offline.
func (c Controls) Disconnect(cluster string) {
	c.plan(cluster, func(p *Plan) { p.Offline = true })
}

// RegisterNodes joins machines to a cluster that exists, and connects its agent.
func (c Controls) RegisterNodes(cluster string, joining ...Node) error {
	var id string
	c.Sandbox.Locked(func() {
		if id = clusterID(c.Sandbox, cluster); id != "" {
			for _, n := range joining {
				AddNode(c.Sandbox, id, n, nil)
			}
		}
	})
	if id == "" {
		return fmt.Errorf("no cluster %q", cluster)
	}
	c.Connect(id)
	return nil
}

func httpControls(s *core.Server) map[string]core.Control {
	c := Controls{s}
	return map[string]core.Control{
		"PUT holds": core.Switch(c.HoldCluster), "DELETE holds": core.Switch(c.ReleaseCluster),
		"PUT agents": core.Switch(c.Connect), "DELETE agents": core.Switch(c.Disconnect),
		"PUT failures": core.WithMessage(c.FailProvisioning), "DELETE failures": core.Switch(c.ReleaseCluster),
		"POST nodes": core.WithBody(func(cluster string, joining []Node) error { return c.RegisterNodes(cluster, joining...) }),
	}
}
