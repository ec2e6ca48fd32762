package provisioning

import (
	"crypto/sha256"
	"slices"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/domains/clusters"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

const admissionArg = "admission-control-config-file="

func admissionSecret(cluster kinds.Ref) kinds.Ref {
	return kinds.Secrets.At(cluster.Namespace, cluster.Name+"-admission-configuration-psact")
}

// applyPodSecurity is the webhook's edit: an API server argument and a selector file, while a template is set.
// It never moves an argument that is there (rancher/webhook, pkg/resources/provisioning.cattle.io/v1/cluster/mutator.go).
func applyPodSecurity(s *core.Server, w *core.Write) error {
	rke, name := tree.Child(w.Obj, "spec.rkeConfig"), tree.Str(w.Obj, clusters.TemplatePath)
	if rke == nil || w.DryRun {
		return nil
	}
	const argsPath = "machineGlobalConfig.kube-apiserver-arg"
	secret := admissionSecret(w.Ref).Name
	path := "/etc/rancher/" + distribution(tree.Str(w.Obj, "spec.kubernetesVersion")) + "/config/rancher-psact.yaml"
	args := tree.Texts(rke, argsPath)
	if single, isText := tree.Get(rke, argsPath).(string); isText {
		args = []string{single}
	}
	files := slices.DeleteFunc(tree.Children(rke, "machineSelectorFiles"), func(file object) bool {
		return slices.ContainsFunc(tree.Children(file, "fileSources"), tree.Has("secret.name", secret))
	})
	if name == "" {
		args = slices.DeleteFunc(args, func(arg string) bool { return arg == admissionArg+path })
	} else {
		template := s.Get(kinds.PodSecurity.Named(name))
		if template == nil {
			return core.Denied(kinds.ClustersV2, "%s", core.NotFound(kinds.PodSecurity.Named(name)).Message)
		}
		hash := sha256.Sum256([]byte(tree.ToJSON(template["configuration"])))
		if !slices.Contains(args, admissionArg+path) {
			args = slices.Insert(args, 0, admissionArg+path)
		}
		files = append(files, object{
			"machineLabelSelector": object{"matchLabels": object{"rke.cattle.io/control-plane-role": "true"}},
			"fileSources": []object{{"configMap": object{"name": ""}, "secret": object{
				"name": secret, "items": []object{{"key": "admission-config-psact", "path": path, "hash": tree.Encode(string(hash[:]))}},
			}}},
		})
	}
	setList(rke, argsPath, args)
	setList(rke, "machineSelectorFiles", files)
	return nil
}

// setList stores a list, or removes an empty one.
func setList[T any](o object, path string, list []T) {
	if tree.Set(o, path, nil); len(list) > 0 {
		tree.Set(o, path, tree.CopyList(list))
	}
}

func syncAdmissionSecret(s *core.Server, r kinds.Ref, cluster object) {
	template := s.Get(kinds.PodSecurity.Named(tree.Str(cluster, clusters.TemplatePath)))
	if template == nil {
		s.Erase(admissionSecret(r))
		return
	}
	s.Ensure(admissionSecret(r), tree.OwnedBy(cluster, object{
		"type": "Opaque", "data": object{"admission-config-psact": tree.Encode(tree.ToJSON(template["configuration"]))},
	}))
}
