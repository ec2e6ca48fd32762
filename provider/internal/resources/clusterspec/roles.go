package clusterspec

// Role is one of the three parts that every cluster needs.
type Role struct {
	// Property names it in a pool, Flag in a join command, Label on a machine, and Nodes in a message.
	Property, Flag, Label, Nodes string
	Of                           func(MachinePool) bool
}

// The roles.
var (
	EtcdRole         = Role{"etcdRole", "etcd", "rke.cattle.io/etcd-role", "etcd", func(p MachinePool) bool { return p.EtcdRole }}
	ControlPlaneRole = Role{"controlPlaneRole", "controlplane", "rke.cattle.io/control-plane-role", "control-plane", func(p MachinePool) bool { return p.ControlPlaneRole }}
	WorkerRole       = Role{"workerRole", "worker", "rke.cattle.io/worker-role", "worker", func(p MachinePool) bool { return p.WorkerRole }}
	Roles            = []Role{EtcdRole, ControlPlaneRole, WorkerRole}
)

// IsServer reports whether the pool runs etcd or the control plane.
func (pool MachinePool) IsServer() bool { return pool.EtcdRole || pool.ControlPlaneRole }
