package registration_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestGetJoinCommand(t *testing.T) {
	s := anywhere(t)
	cluster := s.Create("ClusterV2", custom(s, nil))
	command := func(name string) string {
		return strings.TrimSpace(cluster.Out().String("clusterRegistrationToken." + name))
	}

	server := s.MustInvoke("getJoinCommand", Props{"clusterId": cluster.ID, "roles": []string{"etcd", "controlPlane", "control-plane"}, "insecure": true})
	require.Equal(t, command("insecureNodeCommand")+" --etcd --controlplane", server.String("command"))
	require.True(t, server.At("command").Secret())

	worker := s.MustInvoke("getJoinCommand", Props{
		"clusterId": cluster.Out().String("clusterV1Id"), "roles": []string{"worker"}, "labels": Props{"zone": "a", "example.com/gpu": ""},
		"taints": []Props{{"key": "dedicated", "value": "batch"}}, "address": " 2001:db8::7 ", "internalAddress": "eth1", "nodeName": "one",
	})
	require.Equal(t, command("nodeCommand")+" --worker --label example.com/gpu= --label zone=a --taint dedicated=batch:NoSchedule"+
		" --address 2001:db8::7 --internal-address eth1 --node-name one", worker.String("command"))

	for says, args := range map[string]Props{
		`roles: "workr" is not one of etcd, controlplane, worker; did you mean "worker"?`: {"roles": []string{"workr"}},
		"roles: a node needs at least one":                                                {"roles": []string{}},
		`labels: the value of "zone" is not valid`:                                        {"labels": Props{"zone": "a; echo b"}},
		`labels: "a,b" is not a valid key`:                                                {"labels": Props{"a,b": "c"}},
		`taints[0].effect: "Never" is not one of`:                                         {"taints": []Props{{"key": "a", "value": "b", "effect": "Never"}}},
		`address: "$(hostname -i)" is neither`:                                            {"address": "$(hostname -i)"},
		`internalAddress: "--etcd" is neither`:                                            {"internalAddress": "--etcd"},
		`nodeName: "Node One" is not a valid name`:                                        {"nodeName": "Node One"},
		"clusterId: the cluster local is imported or hosted":                              {"clusterId": "local"},
		`clusters.provisioning.cattle.io "missing" not found`:                             {"clusterId": "fleet-default/missing"},
	} {
		_, err := s.Invoke("getJoinCommand", Props{"clusterId": cluster.ID, "roles": []string{"worker"}}.With(args))
		require.ErrorContains(t, err, says)
	}
}
