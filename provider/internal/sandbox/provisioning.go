package sandbox

import (
	"cmp"
	"maps"
)

const (
	waitingForNodes    = "waiting for at least one control plane, etcd, and worker node to be registered"
	waitingForMachines = "configuring bootstrap node(s): waiting for agent to check in and apply initial plan"
	waitingForAgent    = "configuring bootstrap node(s): waiting for cluster agent to connect"
)

// reconcileClusterV2 takes up a new generation of a ClusterV2. Readiness follows a step later.
func (s *Server) reconcileClusterV2(r ref) {
	cluster := s.get(r)
	if cluster == nil || deleting(cluster) {
		return
	}
	id := cmp.Or(str(cluster, "status.clusterName"), "c-m-"+random(8))
	cluster = s.edit(r, func(o object) {
		rewriteSpec(o)
		annotate(o, "provisioning.cattle.io/management-cluster-display-name", r.name)
	})
	s.syncManagementCluster(id, cluster)
	if num(cluster, "status.observedGeneration") == num(cluster, "metadata.generation") {
		return
	}
	s.syncAdmissionSecret(r, cluster)
	refusal := s.takenMachineConfig(r, cluster)
	if refusal == "" {
		s.syncControlPlane(r, cluster)
		s.syncMachineDeployments(r, cluster, false)
	}
	s.edit(r, func(o object) {
		mergePatch(branch(o, "status"), object{
			"clusterName": id, "fleetWorkspaceName": r.namespace, "observedGeneration": get(o, "metadata.generation"),
		})
		s.satisfy(o, "Created", "RKECluster")
		if refusal != "" {
			s.setCondition(o, "RKECluster", "False", refusal) // The other conditions stay as they were.
			return
		}
		s.reportProgress(o, "Unknown", waitingFor(o))
	})
	s.later(func() { s.advance(id) })
}

func waitingFor(cluster object) string {
	if len(pools(cluster)) > 0 {
		return waitingForMachines
	}
	return waitingForNodes
}

// reportProgress sets the conditions of a ClusterV2 that is ready (True), on its way (Unknown) or has failed (False).
func (s *Server) reportProgress(o object, status, message string) {
	text := map[bool]string{true: "True", false: "False"}
	s.setCondition(o, "Reconciling", text[status == "Unknown"], "")
	s.setCondition(o, "Stalled", text[status == "False"], "")
	for _, name := range []string{"Updated", "Provisioned", "Ready"} {
		s.setCondition(o, name, status, message)
	}
	if status == "True" {
		s.satisfy(o, "Waiting", "Pending", "AgentDeployed")
		mergePatch(branch(o, "status"), object{
			"ready": true, "agentDeployed": true, "clientSecretName": nameOf(o) + "-kubeconfig",
		})
	}
}

// syncManagementCluster keeps the /v3 cluster in step with its ClusterV2.
func (s *Server) syncManagementCluster(id string, cluster object) {
	if id == nameOf(cluster) {
		return // The /v3 cluster came first, and leads.
	}
	describe := func(o object) {
		spec := branch(o, "spec")
		spec["displayName"], spec["fleetWorkspaceName"] = nameOf(cluster), namespaceOf(cluster)
		spec["description"], spec["dockerRootDir"] = annotation(cluster, descriptionKey), "/var/lib/docker"
		for _, key := range []string{
			"agentEnvVars", "enableNetworkPolicy", "localClusterAuthEndpoint", "clusterAgentDeploymentCustomization",
			"fleetAgentDeploymentCustomization", "defaultClusterRoleForProjectMembers", templatePath[len("spec."):],
		} {
			set(spec, key, get(cluster, "spec."+key))
		}
		if dir := str(cluster, "spec.rkeConfig.dataDirectories.systemAgent"); dir != "" {
			spec["agentEnvVars"] = append(items(spec, "agentEnvVars"), object{"name": "CATTLE_AGENT_VAR_DIR", "value": dir})
		}
		maps.Copy(branch(o, "metadata.labels"), child(cluster, "metadata.labels"))
		maps.Copy(branch(o, "metadata.annotations"), child(cluster, "metadata.annotations"))
		annotate(o, "provisioning.cattle.io/administrated", "true")
		annotate(o, "objectset.rio.cattle.io/owner-name", nameOf(cluster))
		annotate(o, "objectset.rio.cattle.io/owner-namespace", namespaceOf(cluster))
		set(o, "spec.importedConfig", object{})
		set(o, "status.info", object{
			"kubernetesVersion":      get(cluster, "spec.kubernetesVersion"),
			"provisioningClusterRef": object{"kind": "Cluster", "name": nameOf(cluster), "namespace": namespaceOf(cluster)},
		})
		set(o, "status.provider", distribution(str(cluster, "spec.kubernetesVersion")))
	}
	if s.edit(clusters.named(id), describe) == nil {
		o := object{}
		describe(o)
		s.ensure(clusters.named(id), o)
		// Until this step it has no conditions, and so reads as active.
		s.later(func() {
			s.edit(clusters.named(id), func(o object) {
				if condition(o, "Ready") == nil {
					s.setCondition(o, "Updated", "Unknown", waitingFor(cluster))
					s.setCondition(o, "Ready", "Unknown", waitingFor(cluster))
				}
			})
		})
	}
	s.refreshCommands(id)
}

// provisioner returns where the ClusterV2 of a /v3 cluster is.
func provisioner(cluster object) ref {
	return clustersV2.at(str(cluster, "spec.fleetWorkspaceName"),
		cmp.Or(annotation(cluster, "objectset.rio.cattle.io/owner-name"), nameOf(cluster)))
}

// advance moves a cluster to where its machines, its agent and the sandbox's controls put it.
func (s *Server) advance(id string) {
	cluster := s.get(clusters.named(id))
	r := provisioner(cluster)
	v2 := s.get(r)
	if id == local || v2 == nil || deleting(cluster) || deleting(v2) ||
		num(v2, "status.observedGeneration") != num(v2, "metadata.generation") {
		return
	}
	plan := s.plans.cluster(id, displayName(cluster))
	switch {
	case plan.failure != "":
		s.edit(r, func(o object) { s.reportProgress(o, "False", plan.failure) })
		s.edit(clusters.named(id), func(o object) { s.setCondition(o, "Provisioned", "False", plan.failure) })
	case plan.held, condition(v2, "RKECluster")["status"] == "False":
	case len(pools(v2)) > 0 || hostedProvider(cluster) != "" || plan.joined:
		s.syncMachineDeployments(r, v2, true)
		s.finishOperations(r, v2)
		s.activate(id, cmp.Or(str(v2, "spec.kubernetesVersion"), localKubernetes), !plan.offline)
		s.edit(r, func(o object) {
			s.reportProgress(o, "True", "")
			if plan.offline {
				// Only the /v3 cluster has the condition Connected.
				s.reportProgress(o, "Unknown", waitingForAgent)
			}
		})
	}
}

func (s *Server) reportAgent(o object, online bool) {
	if online {
		s.satisfy(o, "Connected", "Ready")
		return
	}
	s.setCondition(o, "Connected", "False", "")
	s.setCondition(o, "Ready", "False", "Cluster agent is not connected")
	condition(o, "Ready")["reason"] = "Disconnected"
}
