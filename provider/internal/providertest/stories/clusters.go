package stories

import (
	"strings"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterref"
)

// Made-up values, and two releases that the sandbox offers.
const (
	Version   = "v1.34.3+rke2r1"
	Newer     = "v1.35.1+rke2r1"
	Authority = "-----BEGIN CERTIFICATE-----\nbWFkZSB1cA==\n-----END CERTIFICATE-----\n"
)

// The properties of the two pools that WithPools declares.
const (
	Servers = "rkeConfig.machinePools[0]"
	Workers = "rkeConfig.machinePools[1]"
)

// Custom declares a cluster that machines join by command.
func Custom(s *Stack, changes Props) Props {
	return Edited(Props{"name": s.Name("edge"), "kubernetesVersion": Version}, changes)
}

// Pool declares a pool of machines with roles such as "etcdRole".
func Pool(name, config string, quantity int, roles ...string) Props {
	declared := Props{"name": name, "quantity": quantity, "machineConfig": Props{"kind": "DigitaloceanConfig", "name": config}}
	for _, role := range roles {
		declared[role] = true
	}
	return declared
}

// WithPools declares a cluster of the pools servers and workers, on machine configs that need not exist.
func WithPools(s *Stack, changes Props) Props {
	return Edited(Custom(s, Props{"rkeConfig.machinePools": []Props{
		Pool("servers", "small", 3, "etcdRole", "controlPlaneRole"), Pool("workers", "large", 5, "workerRole"),
	}}), changes)
}

// PathOf is where Kubernetes has a ClusterV2.
func PathOf(cluster *Resource) string {
	namespace, name, _ := strings.Cut(cluster.ID, "/")
	return clusterref.Provisioned(namespace, name).ObjectPath()
}

// SpecOf reads a ClusterV2's spec from the server.
func SpecOf(s *Stack, cluster *Resource) rancher.Object { return s.Get(PathOf(cluster)).Map("spec") }

// AwaitObject waits until the object at path is as wanted.
func AwaitObject(s *Stack, path string, holds func(rancher.Object) bool) {
	s.T.Helper()
	s.Eventually(path+" has changed", func() bool { return holds(s.Get(path)) })
}

// Settle waits until Rancher has made its own edits to a cluster.
func Settle(s *Stack, cluster *Resource) {
	s.T.Helper()
	AwaitObject(s, PathOf(cluster), func(live rancher.Object) bool {
		return live.Int("status", "observedGeneration") == live.Int("metadata", "generation")
	})
}

// MustStayClean previews before and after a refresh.
func MustStayClean(s *Stack, cluster *Resource, inputs Props) {
	s.T.Helper()
	Settle(s, cluster)
	cluster.MustBeClean(inputs)
	cluster.MustRefresh().MustBeClean(inputs)
}

// TokensFor lists the tokens that were made for the kubeconfigs of a cluster.
func TokensFor(s *Stack, cluster string) (ids []string) {
	s.T.Helper()
	tokens, err := s.Admin.List(s.T.Context(), "/v3/tokens")
	require.NoError(s.T, err)
	for _, token := range tokens {
		if token.String("description") == "Kubeconfig for "+cluster {
			ids = append(ids, token.String("id"))
		}
	}
	return ids
}

// Unready keeps a cluster with pools from waiting for machines, which a real Rancher without a cloud never makes.
var Unready = Props{"waitFor": "created"}

// RealPools is WithPools on a machine config that exists, which it returns too.
func RealPools(s *Stack, changes Props) (Props, *Resource) {
	config := s.Create("MachineConfigV2", Props{"generateName": "edge", "digitaloceanConfig": Props{"size": "s-2vcpu-4gb"}})
	name := config.Out().String("name")
	s.HelpDelete(s.Name("edge"))
	return Edited(WithPools(s, Unready.With(Props{
		"rkeConfig.machinePools[0].machineConfig.name": name, "rkeConfig.machinePools[1].machineConfig.name": name,
	})), changes), config
}

// AwaitOwner waits until a cluster has taken a machine config for its own, and returns the config's path.
func AwaitOwner(s *Stack, config *Resource) string {
	path := "/k8s/clusters/local/apis/rke-machine-config.cattle.io/v1/namespaces/fleet-default/digitaloceanconfigs/" + config.Out().String("name")
	AwaitObject(s, path, func(live rancher.Object) bool { return len(live.List("metadata", "ownerReferences")) > 0 })
	return path
}

// Resize sets the size of the pool workers, as the UI or the autoscaler would.
func Resize(s *Stack, cluster *Resource, quantity int) {
	pools := LivePools(s, cluster)
	pools[1]["quantity"] = quantity
	s.Edit(PathOf(cluster), Props{"spec": Props{"rkeConfig": Props{"machinePools": pools}}})
}

// LivePools reads a cluster's pools from the server.
func LivePools(s *Stack, cluster *Resource) []rancher.Object {
	Settle(s, cluster)
	return SpecOf(s, cluster).List("rkeConfig", "machinePools")
}
