package cases

import (
	"github.com/stretchr/testify/require"
)

var nodes = []Case{
	{
		Kind: "NodeMaintenance", Stays: true, SandboxOnly: needsMachines,
		Declare: func(s *Stack) (Props, Props) {
			cluster, workers := clusterOfWorkers(s)
			node := Props{"clusterId": cluster, "nodeName": workers[0]}
			return node.With(Props{"drain": false, "allowDisruption": true}),
				node.With(Props{"gracePeriod": 30, "timeout": 300, "force": true, "deleteEmptyDirData": true})
		},
		Drift: func(s *Stack, r *Resource) {
			_, err := s.Admin.Post(s.T.Context(), "/v3/nodes/"+r.ID+"?action=uncordon", Props{})
			require.NoError(s.T, err)
			s.Sandbox.Settle()
		},
	},
	{
		Kind: "MachineReplacement", Replaces: true, Stays: true, SandboxOnly: needsMachines,
		Declare: func(s *Stack) (Props, Props) {
			cluster, workers := clusterOfWorkers(s)
			return Props{"clusterId": cluster, "machineName": workers[0], "allowDisruption": true}, Props{"clusterId": cluster, "machineName": workers[1]}
		},
	},
}

// clusterOfWorkers returns a running cluster's ID, and the names that the sandbox gives to two machines and their nodes.
func clusterOfWorkers(s *Stack) (id string, workers []string) {
	config := Props{"kind": "DigitaloceanConfig", "name": "small"}
	cluster := s.Create("ClusterV2", Props{"name": "pooled", "kubernetesVersion": kubernetesVersion, "rkeConfig": Props{"machinePools": []Props{
		{"name": "servers", "machineConfig": config, "etcdRole": true, "controlPlaneRole": true},
		{"name": "workers", "machineConfig": config, "workerRole": true, "quantity": 2},
	}}})
	return cluster.Out().String("clusterV1Id"), []string{"pooled-workers-1", "pooled-workers-2"}
}
