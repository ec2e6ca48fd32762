package provisioning

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/domains/clusters"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

func pools(cluster object) []object { return tree.Children(cluster, "spec.rkeConfig.machinePools") }

func clusterV2Controller() core.Controller {
	return core.Controller{
		Admit: admitClusterV2,
		Changed: func(s *core.Server, w *core.Write) {
			s.GrantCreator(w)
			s.Later(func() { reconcileClusterV2(s, w.Ref) })
		},
		Allows:     func(c *core.Call, verb string, r kinds.Ref) bool { return verb == "create" || c.Created(r) },
		Finalizing: reportRemoval,
		Removed: func(s *core.Server, _ kinds.Ref, o object) {
			s.Remove(kinds.Clusters.Named(tree.Str(o, "status.clusterName")))
		},
	}
}

// reportRemoval plays what the recordings show of a deletion: even a cluster that never came up then reads as updated and provisioned.
func reportRemoval(s *core.Server, r kinds.Ref) {
	s.Edit(r, func(o object) {
		for _, name := range []string{"Updated", "Provisioned"} {
			c := tree.Condition(o, name)
			s.SetConditionBecause(o, name, "True", tree.Str(c, "reason"), tree.Str(c, "message"))
		}
		s.Satisfy(o, "Waiting", "Pending")
	})
	s.Edit(r, func(o object) {
		s.SetCondition(o, "Removed", "Unknown", "waiting for cluster-api cluster ["+r.Name+"] to delete")
	})
}

func admitClusterV2(s *core.Server, w *core.Write) error {
	if err := clusters.CheckScheduling(s, w); err != nil {
		return err
	}
	core.StampCreator(w)
	if w.Old == nil && tree.Annotation(w.Obj, core.CreatorKey) != w.User {
		f := core.Denied(kinds.ClustersV2, "creatorID annotation does not match user")
		f.Status, f.Code = 422, "Invalid"
		return f
	}
	if w.Old == nil && (w.Name == kinds.Local || len(validation.IsDNS1123Label(w.Name)) > 0) {
		f := core.Denied(kinds.ClustersV2, "cluster name must be 63 characters or fewer, must not begin with a hyphen, cannot be "+
			`"local" nor of the form "c-xxxxx", and can only contain lowercase alphanumeric characters or ' - '`)
		f.Status, f.Code = 422, "Invalid"
		return f
	}
	for _, v := range tree.Children(w.Obj, "spec.agentEnvVars") {
		if strings.EqualFold(tree.Str(v, "name"), "NO_PROXY") && strings.Contains(tree.Str(v, "value"), " ") {
			return core.Denied(kinds.ClustersV2, "Malformed NO_PROXY environment variable value format: detected whitespace in value. "+
				"Value must be a comma-delimited string with no spaces containing one or more IP address prefixes "+
				"(1.2.3.4, 1.2.3.4:80), IP address prefixes in CIDR notation (1.2.3.4/8), domain names, or special DNS labels (*)")
		}
	}
	if !s.Since(15) {
		tree.Set(w.Obj, "spec.webhookDeploymentCustomization", nil)
	}
	if err := clusterConstraints.Admit(s, w); err != nil {
		return err
	}
	if err := admitPools(s, w); err != nil {
		return err
	}
	if err := admitRestore(s, w); err != nil {
		return err
	}
	return applyPodSecurity(s, w)
}

func admitPools(s *core.Server, w *core.Write) error {
	const path = "spec.rkeConfig.machinePools"
	for _, pool := range pools(w.Obj) {
		if !s.Since(13) {
			delete(pool, "autoscalingMinSize")
			delete(pool, "autoscalingMaxSize")
		}
		least, most := pool["autoscalingMinSize"], pool["autoscalingMaxSize"]
		switch {
		case tree.Str(pool, "name") == "" || pool["machineConfigRef"] == nil:
			return core.Invalid(w.Ref, path, "Required value: a pool needs name and machineConfigRef")
		case (least == nil) != (most == nil):
			return core.Invalid(w.Ref, path, "Invalid value: AutoscalingMinSize and AutoscalingMaxSize must both be set")
		case tree.Num(pool, "autoscalingMinSize") > tree.Num(pool, "autoscalingMaxSize"):
			return core.Invalid(w.Ref, path, "Invalid value: AutoscalingMinSize must be less than or equal to AutoscalingMaxSize")
		case least == 0.0 && (tree.Flag(pool, "etcdRole") || tree.Flag(pool, "controlPlaneRole")):
			return core.Invalid(w.Ref, path, "Invalid value: AutoscalingMinSize must be greater than 0 for this role")
		}
		if i := slices.IndexFunc(pools(w.Old), tree.Has("name", tree.Str(pool, "name"))); i >= 0 {
			tree.Fill(pool, "dynamicSchemaSpec", pools(w.Old)[i]["dynamicSchemaSpec"])
		}
	}
	return nil
}

// rewriteSpec is the effect of Rancher writing the cluster back from its Go types.
func rewriteSpec(cluster object) {
	dropFalse(tree.Branch(cluster, "spec.localClusterAuthEndpoint"))
	rke := tree.Child(cluster, "spec.rkeConfig")
	if rke == nil {
		return
	}
	for _, key := range []string{"chartValues", "machineGlobalConfig"} {
		rke[key] = tree.Get(rke, key)
	}
	for _, key := range []string{"etcd", "registries", "machineSelectorFiles"} {
		dropFalse(rke[key])
	}
	dropFalse(tree.Branch(rke, "dataDirectories"))
	tree.Branch(rke, "machinePoolDefaults")
	for _, role := range []string{"controlPlane", "worker"} {
		drain := tree.Branch(rke, "upgradeStrategy."+role+"DrainOptions")
		for key, zero := range (object{
			"enabled": false, "force": false, "deleteEmptyDirData": false, "disableEviction": false,
			"gracePeriod": 0, "timeout": 0, "skipWaitForDeleteTimeoutSeconds": 0,
		}) {
			tree.Fill(drain, key, zero)
		}
	}
	for _, pool := range pools(cluster) {
		maps.DeleteFunc(pool, func(_ string, value any) bool { return value == false || value == "" })
		tree.Fill(pool, "dynamicSchemaSpec", `{"resourceFields":{"sshUser":{"type":"string","create":true,"update":true}}}`)
	}
}

// dropFalse removes false booleans at every depth.
func dropFalse(value any) {
	list, _ := value.([]any)
	for _, item := range list {
		dropFalse(item)
	}
	maps.DeleteFunc(tree.AsObject(value), func(_ string, item any) bool {
		dropFalse(item)
		return item == false
	})
}
