package clusters

import (
	"cmp"
	"fmt"

	"github.com/blang/semver"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/domains/apps"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/domains/fleet"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/domains/projects"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

const waitingForAgent = "configuring bootstrap node(s): waiting for cluster agent to connect"

// Advance moves a cluster to where its machines, its agent and the sandbox's controls put it.
func Advance(s *core.Server, id string) {
	cluster := s.Get(kinds.Clusters.Named(id))
	r := Provisioner(cluster)
	twin := s.Get(r)
	if id == kinds.Local || twin == nil || tree.Deleting(cluster) || tree.Deleting(twin) ||
		tree.Num(twin, "status.observedGeneration") != tree.Num(twin, "metadata.generation") {
		return
	}
	switch plan := planOf(s, cluster); {
	case plan.Failure != "" && driverOf(s, cluster).Fail != nil:
		driverOf(s, cluster).Fail(s, cluster, plan.Failure)
	case plan.Failure != "":
		s.Edit(r, func(o object) { ReportProgress(s, o, "False", plan.Failure) })
		s.Edit(kinds.Clusters.Named(id), func(o object) { s.SetCondition(o, "Provisioned", "False", plan.Failure) })
	case !plan.Held && driverOf(s, cluster).Build(s, cluster, twin, plan):
		activate(s, id, cmp.Or(tree.Str(twin, "spec.kubernetesVersion"), localKubernetes), !plan.Offline)
		s.Edit(r, func(o object) {
			ReportProgress(s, o, "True", "")
			if plan.Offline {
				// Only the /v3 cluster has the condition Connected.
				ReportProgress(s, o, "Unknown", waitingForAgent)
			}
		})
	}
}

// activate makes a cluster active, with the namespaces that a real one starts with.
func activate(s *core.Server, id, version string, online bool) {
	if !tree.Holds(s.Get(kinds.Clusters.Named(id)), "AgentDeployed") {
		projects.AddBuiltinProjects(s, id)
		projects.AddBuiltinNamespaces(s, id)
		apps.AddBuiltinRepos(s, id)
	}
	s.Edit(kinds.Clusters.Named(id), func(o object) {
		status := tree.Branch(o, "status")
		status["driver"], status["version"] = "imported", versionInfo(version)
		status["appliedSpec"] = o["spec"]
		status["apiEndpoint"] = "https://192.0.2.1:6443"
		tree.Fill(status, "caCert", tree.Encode(s.CACert))
		if report := driverOf(s, o).Report; report != nil {
			report(o)
		}
		for _, name := range []string{"rke2", "k3s"} {
			if config := tree.Child(o, "spec."+name+"Config"); config != nil {
				status["driver"], status["provider"] = name, name
				status["version"] = versionInfo(cmp.Or(tree.Str(config, "kubernetesVersion"), version))
			}
		}
		s.Satisfy(o, "Pending", "Provisioned", "Waiting", "Updated", "AgentDeployed")
		reportAgent(s, o, online)
	})
	s.WakeWatches(id)
	fleet.Register(s, id)
}

func reportAgent(s *core.Server, o object, online bool) {
	if online {
		s.Satisfy(o, "Connected", "Ready")
		return
	}
	s.SetCondition(o, "Connected", "False", "")
	s.SetConditionBecause(o, "Ready", "False", "Disconnected", "Cluster agent is not connected")
}

// ReportProgress sets the conditions of a ClusterV2 that is ready (True), on its way (Unknown) or has failed (False).
func ReportProgress(s *core.Server, o tree.Object, status, message string) {
	text := map[bool]string{true: "True", false: "False"}
	s.SetCondition(o, "Reconciling", text[status == "Unknown"], "")
	s.SetCondition(o, "Stalled", "False", "") // Never True (pkg/controllers/provisioningv2/cluster/controller.go).
	for _, name := range []string{"Updated", "Provisioned", "Ready"} {
		s.SetCondition(o, name, status, message)
	}
	if status == "True" {
		s.Satisfy(o, "Waiting", "Pending", "AgentDeployed")
		tree.MergePatch(tree.Branch(o, "status"), object{
			"ready": true, "agentDeployed": true, "clientSecretName": tree.NameOf(o) + "-kubeconfig",
		})
	}
}

// ProvisionerFinalizers are those of a ClusterV2. Its controllers add them in their own time, and again after a PUT that drops them.
var ProvisionerFinalizers = []string{
	"wrangler.cattle.io/provisioning-cluster-remove", "wrangler.cattle.io/rke-cluster-remove",
	"wrangler.cattle.io/cloud-config-secret-remover", "auth.cattle.io/capi-resources-cleanup",
}

// Provisioner returns where the ClusterV2 of a /v3 cluster is.
func Provisioner(cluster tree.Object) kinds.Ref {
	return kinds.ClustersV2.At(tree.Str(cluster, "spec.fleetWorkspaceName"),
		cmp.Or(tree.Annotation(cluster, "objectset.rio.cattle.io/owner-name"), tree.NameOf(cluster)))
}

func versionInfo(version string) object {
	v, _ := semver.ParseTolerant(version) // Rancher accepts any text as a version.
	return object{"gitVersion": version, "major": "1", "minor": fmt.Sprint(v.Minor), "platform": "linux/amd64"}
}
