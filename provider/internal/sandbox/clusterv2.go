package sandbox

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
)

func pools(cluster object) []object { return children(cluster, "spec.rkeConfig.machinePools") }

func clusterV2Controller() controller {
	return controller{
		finalizer: "wrangler.cattle.io/provisioning-cluster-remove",
		admit:     admitClusterV2,
		changed: func(s *Server, w *write) {
			s.grantCreator(w)
			s.later(func() { s.reconcileClusterV2(w.ref) })
		},
		removed: func(s *Server, _ ref, o object) { s.remove(clusters.named(str(o, "status.clusterName"))) },
	}
}

func admitClusterV2(s *Server, w *write) error {
	if err := s.checkScheduling(w); err != nil {
		return err
	}
	stampCreator(w)
	if w.old == nil && annotation(w.obj, creatorKey) != w.user {
		f := denied(clustersV2, "creatorID annotation does not match user")
		f.status, f.code = 422, "Invalid"
		return f
	}
	if w.old == nil && (w.name == local || len(validation.IsDNS1123Label(w.name)) > 0) {
		f := denied(clustersV2, "cluster name must be 63 characters or fewer, must not begin with a hyphen, cannot be "+
			`"local" nor of the form "c-xxxxx", and can only contain lowercase alphanumeric characters or ' - '`)
		f.status, f.code = 422, "Invalid"
		return f
	}
	for _, v := range children(w.obj, "spec.agentEnvVars") {
		if strings.EqualFold(str(v, "name"), "NO_PROXY") && strings.Contains(str(v, "value"), " ") {
			return denied(clustersV2, "Malformed NO_PROXY environment variable value format: detected whitespace in value. "+
				"Value must be a comma-delimited string with no spaces containing one or more IP address prefixes "+
				"(1.2.3.4, 1.2.3.4:80), IP address prefixes in CIDR notation (1.2.3.4/8), domain names, or special DNS labels (*)")
		}
	}
	if !s.since(15) {
		set(w.obj, "spec.webhookDeploymentCustomization", nil)
	}
	if err := s.admitPools(w); err != nil {
		return err
	}
	if err := s.admitRestore(w); err != nil {
		return err
	}
	return s.applyPodSecurity(w)
}

func (s *Server) admitPools(w *write) error {
	const path = "spec.rkeConfig.machinePools"
	for _, pool := range pools(w.obj) {
		if !s.since(13) {
			delete(pool, "autoscalingMinSize")
			delete(pool, "autoscalingMaxSize")
		}
		least, most := pool["autoscalingMinSize"], pool["autoscalingMaxSize"]
		switch {
		case str(pool, "name") == "" || pool["machineConfigRef"] == nil:
			return invalid(w.ref, path, "Required value: a pool needs name and machineConfigRef")
		case (least == nil) != (most == nil):
			return invalid(w.ref, path, "Invalid value: AutoscalingMinSize and AutoscalingMaxSize must both be set")
		case num(pool, "autoscalingMinSize") > num(pool, "autoscalingMaxSize"):
			return invalid(w.ref, path, "Invalid value: AutoscalingMinSize must be less than or equal to AutoscalingMaxSize")
		case least == 0.0 && (flag(pool, "etcdRole") || flag(pool, "controlPlaneRole")):
			return invalid(w.ref, path, "Invalid value: AutoscalingMinSize must be greater than 0 for this role")
		}
		if i := slices.IndexFunc(pools(w.old), has("name", str(pool, "name"))); i >= 0 {
			fill(pool, "dynamicSchemaSpec", pools(w.old)[i]["dynamicSchemaSpec"])
		}
	}
	return nil
}

// rewriteSpec is the effect of Rancher writing the cluster back from its Go types.
func rewriteSpec(cluster object) {
	dropFalse(branch(cluster, "spec.localClusterAuthEndpoint"))
	rke := child(cluster, "spec.rkeConfig")
	if rke == nil {
		return
	}
	for _, key := range []string{"chartValues", "machineGlobalConfig"} {
		rke[key] = get(rke, key)
	}
	for _, key := range []string{"etcd", "registries", "machineSelectorFiles"} {
		dropFalse(rke[key])
	}
	dropFalse(branch(rke, "dataDirectories"))
	branch(rke, "machinePoolDefaults")
	for _, role := range []string{"controlPlane", "worker"} {
		drain := branch(rke, "upgradeStrategy."+role+"DrainOptions")
		for key, zero := range (object{
			"enabled": false, "force": false, "deleteEmptyDirData": false, "disableEviction": false,
			"gracePeriod": 0, "timeout": 0, "skipWaitForDeleteTimeoutSeconds": 0,
		}) {
			fill(drain, key, zero)
		}
	}
	for _, pool := range pools(cluster) {
		maps.DeleteFunc(pool, func(_ string, value any) bool { return value == false || value == "" })
		fill(pool, "dynamicSchemaSpec", `{"resourceFields":{"sshUser":{"type":"string","create":true,"update":true}}}`)
	}
}

// dropFalse removes false booleans at every depth.
func dropFalse(value any) {
	list, _ := value.([]any)
	for _, item := range list {
		dropFalse(item)
	}
	maps.DeleteFunc(asObject(value), func(_ string, item any) bool {
		dropFalse(item)
		return item == false
	})
}
