package clusters

import (
	"slices"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/domains/projects"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// localKubernetes is the version of the local cluster, and of any other that does not name its own.
const localKubernetes = "v1.34.3"

func seedLocalCluster(s *core.Server) {
	s.Install(kinds.Namespaces.Named(kinds.Local), projects.ActiveNamespace(kinds.Local))
	cluster := object{"spec": object{
		"displayName": kinds.Local, "internal": true, "fleetWorkspaceName": "fleet-local", "dockerRootDir": "/var/lib/docker",
	}}
	initCluster(s, cluster)
	s.Install(kinds.Clusters.Named(kinds.Local), cluster)
	activate(s, kinds.Local, localKubernetes, true)
	// As recorded: it has no agent, and no creator to give roles to.
	s.Edit(kinds.Clusters.Named(kinds.Local), func(o object) {
		tree.Set(o, "status.conditions", slices.DeleteFunc(tree.Children(o, "status.conditions"), func(c object) bool {
			return c["type"] == "AgentDeployed" || c["type"] == "InitialRolesPopulated"
		}))
		s.SetCondition(o, "PreBootstrapped", "Unknown", "")
		s.Satisfy(o, "GlobalAdminsSynced")
	})
	twin := object{"spec": object{}, "status": object{"clusterName": kinds.Local, "observedGeneration": 1}}
	s.Stamp(Provisioner(cluster), twin)
	tree.AddFinalizers(twin, ProvisionerFinalizers...)
	ReportProgress(s, twin, "True", "")
	s.Save(Provisioner(cluster), twin)
	token := kinds.RegistrationTokens.At(kinds.Local, "default-token")
	s.Install(token, object{"spec": object{"clusterName": kinds.Local}})
	fillRegistrationToken(s, token)
}
