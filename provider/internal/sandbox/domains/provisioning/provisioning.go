package provisioning

import (
	"cmp"
	"maps"
	"slices"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/domains/clusters"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

const (
	waitingForInfrastructure = "waiting for infrastructure ready"
	waitingForNodes          = "waiting for at least one control plane, etcd, and worker node to be registered"
	waitingForMachines       = "configuring bootstrap node(s): waiting for agent to check in and apply initial plan"
)

// reconcileClusterV2 takes up a new generation of a ClusterV2. Readiness follows a step later.
func reconcileClusterV2(s *core.Server, r kinds.Ref) {
	cluster := s.Get(r)
	if cluster == nil || tree.Deleting(cluster) {
		return
	}
	id := cmp.Or(tree.Str(cluster, "status.clusterName"), "c-m-"+tree.Random(8))
	cluster = s.Edit(r, func(o object) {
		rewriteSpec(o)
		tree.AddFinalizers(o, clusters.ProvisionerFinalizers...)
		tree.Annotate(o, "provisioning.cattle.io/management-cluster-display-name", r.Name)
	})
	syncManagementCluster(s, id, cluster)
	if tree.Num(cluster, "status.observedGeneration") == tree.Num(cluster, "metadata.generation") {
		if isTakenUp(cluster) && len(pools(cluster)) > 0 {
			syncMachineDeployments(s, r, cluster) // A machine config may have changed.
			followLater(s, r)
		}
		return
	}
	syncAdmissionSecret(s, r, cluster)
	refusal := takenMachineConfig(s, r, cluster)
	if refusal == "" {
		syncControlPlane(s, r, cluster)
		syncMachineDeployments(s, r, cluster)
	}
	takeUp := func(o object) {
		tree.MergePatch(tree.Branch(o, "status"), object{
			"clusterName": id, "fleetWorkspaceName": r.Namespace, "observedGeneration": tree.Get(o, "metadata.generation"),
		})
		s.Satisfy(o, "Created", "RKECluster")
	}
	if refusal == "" && tree.Condition(cluster, "Reconciling") == nil {
		// A new cluster is reconciling before it says what it waits for.
		s.Edit(r, func(o object) {
			s.SetCondition(o, "Reconciling", "True", "")
			s.SetCondition(o, "Stalled", "False", "")
			takeUp(o)
		})
	}
	runs := tree.Flag(s.Get(planeOf(r)), "status.initialized")
	s.Edit(r, func(o object) {
		if takeUp(o); refusal != "" {
			s.SetCondition(o, "RKECluster", "False", refusal) // The other conditions stay as they were.
		} else if !runs {
			clusters.ReportProgress(s, o, "Unknown", waitingFor(o))
		}
	})
	if !runs {
		reactFully(s, r)
	}
	followLater(s, r)
}

func waitingFor(cluster object) string {
	if slices.ContainsFunc(pools(cluster), func(pool object) bool { return !tree.Flag(pool, "paused") }) {
		return waitingForMachines
	}
	return waitingForNodes
}

// syncManagementCluster keeps the /v3 cluster in step with its ClusterV2.
func syncManagementCluster(s *core.Server, id string, cluster object) {
	if id == tree.NameOf(cluster) {
		return // The /v3 cluster came first, and leads.
	}
	describe := func(o object) {
		spec := tree.Branch(o, "spec")
		spec["displayName"], spec["fleetWorkspaceName"] = tree.NameOf(cluster), tree.NamespaceOf(cluster)
		spec["description"], spec["dockerRootDir"] = tree.Annotation(cluster, core.DescriptionKey), "/var/lib/docker"
		for _, key := range []string{
			"agentEnvVars", "enableNetworkPolicy", "localClusterAuthEndpoint", "clusterAgentDeploymentCustomization",
			"fleetAgentDeploymentCustomization", "defaultClusterRoleForProjectMembers", clusters.TemplatePath[len("spec."):],
		} {
			tree.Set(spec, key, tree.Get(cluster, "spec."+key))
		}
		if dir := tree.Str(cluster, "spec.rkeConfig.dataDirectories.systemAgent"); dir != "" {
			spec["agentEnvVars"] = append(tree.Items(spec, "agentEnvVars"), object{"name": "CATTLE_AGENT_VAR_DIR", "value": dir})
		}
		maps.Copy(tree.Branch(o, "metadata.labels"), tree.Child(cluster, "metadata.labels"))
		maps.Copy(tree.Branch(o, "metadata.annotations"), tree.Child(cluster, "metadata.annotations"))
		tree.Annotate(o, "provisioning.cattle.io/administrated", "true")
		tree.Annotate(o, "objectset.rio.cattle.io/owner-name", tree.NameOf(cluster))
		tree.Annotate(o, "objectset.rio.cattle.io/owner-namespace", tree.NamespaceOf(cluster))
		tree.Set(o, "spec.importedConfig", object{})
		tree.Set(o, "status.info", object{
			"kubernetesVersion":      tree.Get(cluster, "spec.kubernetesVersion"),
			"provisioningClusterRef": object{"kind": "Cluster", "name": tree.NameOf(cluster), "namespace": tree.NamespaceOf(cluster)},
		})
		tree.Set(o, "status.provider", distribution(tree.Str(cluster, "spec.kubernetesVersion")))
	}
	if s.Edit(kinds.Clusters.Named(id), describe) == nil {
		o := object{}
		describe(o)
		s.Ensure(kinds.Clusters.Named(id), o)
		// Until this step it has no conditions, and so reads as active.
		s.Later(func() {
			if tree.Condition(s.Get(kinds.Clusters.Named(id)), "Ready") != nil {
				return
			}
			for _, message := range []string{waitingForInfrastructure, waitingFor(cluster)} {
				s.Edit(kinds.Clusters.Named(id), func(o object) {
					s.SetCondition(o, "Updated", "Unknown", message)
					s.SetCondition(o, "Ready", "Unknown", message)
				})
			}
		})
	}
	clusters.RefreshCommands(s, id)
}
