package clusters

import (
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/domains/projects"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

func clusterController() core.Controller {
	return core.Controller{
		Finalizers: []string{
			"wrangler.cattle.io/mgmt-cluster-remove", "controller.cattle.io/cluster-scoped-gc", "controller.cattle.io/mgmt-cluster-rbac-remove",
		},
		Changed: func(s *core.Server, w *core.Write) {
			if w.Old == nil {
				s.GrantCreator(w)
				s.Install(kinds.Namespaces.Named(w.Name), projects.RecordsNamespace(w.Name))
			}
			s.Later(func() { reconcileCluster(s, w.Ref) })
		},
		Protect: func(_ *core.Server, r kinds.Ref, _ object) error {
			if r.Name == kinds.Local {
				return core.Denied(kinds.Clusters, "cannot delete the local cluster")
			}
			return nil
		},
		Removed: func(s *core.Server, r kinds.Ref, o object) {
			s.EraseCluster(r.Name)
			s.Erase(kinds.Namespaces.Named(r.Name))
			s.Remove(Provisioner(o))
		},
	}
}

// reconcileCluster sets up what every cluster has, whether or not it ever connects.
func reconcileCluster(s *core.Server, r kinds.Ref) {
	cluster := s.Get(r)
	if cluster == nil || tree.Deleting(cluster) {
		return
	}
	if !tree.Holds(cluster, "DefaultProjectCreated") {
		cluster = s.Edit(r, func(o object) { initCluster(s, o) })
		projects.AddBuiltinProjects(s, r.Name)
		s.Ensure(kinds.RegistrationTokens.At(r.Name, "default-token"), object{"spec": object{"clusterName": r.Name}})
		s.Ensure(Provisioner(cluster), object{"spec": object{}, "status": object{"clusterName": r.Name}})
		if creator := tree.Annotation(cluster, core.CreatorKey); creator != "" {
			s.Ensure(kinds.ClusterBindings.At(r.Name, "creator-cluster-owner"), object{
				"clusterName": r.Name, "userName": creator, "roleTemplateName": "cluster-owner",
			})
		}
	}
	RefreshCommands(s, r.Name)
	s.Later(func() { Advance(s, r.Name) })
}

func initCluster(s *core.Server, o object) {
	if tree.Str(o, "spec.fleetWorkspaceName") == "" {
		tree.Set(o, "spec.fleetWorkspaceName", s.Setting("fleet-default-workspace-name"))
	}
	tree.Fill(o, "spec.localClusterAuthEndpoint", object{"enabled": false})
	tree.Fill(o, "spec.description", "")
	tree.Fill(o, "status.driver", "")
	tree.Fill(o, "status.provider", "")
	tree.Annotate(o, "authz.management.cattle.io/creator-role-bindings", `{"created":["cluster-owner"],"required":["cluster-owner"]}`)
	tree.Annotate(o, "lifecycle.cattle.io/create.cluster-scoped-gc", "true")
	s.Satisfy(o, "BackingNamespaceCreated", "DefaultProjectCreated", "SystemProjectCreated", "CreatorMadeOwner",
		"InitialRolesPopulated", "NoDiskPressure", "NoMemoryPressure", "ServiceAccountSecretsMigrated")
	s.SetCondition(o, "Connected", "False", "")
	if begin := driverOf(s, o).Begin; begin != nil {
		begin(s, o)
	}
}
