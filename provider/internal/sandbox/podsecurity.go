package sandbox

import (
	"crypto/sha256"
	"slices"
)

const (
	templatePath = "spec.defaultPodSecurityAdmissionConfigurationTemplateName"
	admissionArg = "admission-control-config-file="
)

func (s *Server) seedPodSecurity() {
	for _, level := range []string{"privileged", "restricted"} {
		s.install(podSecurity.named("rancher-"+level), object{
			"description": "The built-in " + level + " template.",
			"configuration": object{"exemptions": object{}, "defaults": object{
				"enforce": level, "enforce-version": "latest", "audit": level, "audit-version": "latest",
				"warn": level, "warn-version": "latest",
			}},
		})
	}
}

func podSecurityType() *normanType {
	return &normanType{name: "podSecurityAdmissionConfigurationTemplate", kind: podSecurity}
}

func podSecurityController() controller {
	return controller{protect: func(s *Server, r ref, _ object) error {
		if r.name == "rancher-privileged" || r.name == "rancher-restricted" {
			return denied(podSecurity, "Cannot delete built-in template '%s'", r.name)
		}
		if n := len(s.where(clusters.all(), has(templatePath, r.name))); n > 0 {
			return denied(podSecurity, "Cannot delete template '%s' as it is being used by %d cluster(s)", r.name, n)
		}
		return nil
	}}
}

func admissionSecret(cluster ref) ref {
	return secrets.at(cluster.namespace, cluster.name+"-admission-configuration-psact")
}

// applyPodSecurity is the webhook's edit: an API server argument and a selector file, while a template is set.
func (s *Server) applyPodSecurity(w *write) error {
	rke, name := child(w.obj, "spec.rkeConfig"), str(w.obj, templatePath)
	if rke == nil || w.dryRun {
		return nil
	}
	const argsPath = "machineGlobalConfig.kube-apiserver-arg"
	secret := admissionSecret(w.ref).name
	path := "/etc/rancher/" + distribution(str(w.obj, "spec.kubernetesVersion")) + "/config/rancher-psact.yaml"
	args := texts(rke, argsPath)
	if single, isText := get(rke, argsPath).(string); isText {
		args = []string{single}
	}
	args = slices.DeleteFunc(args, func(arg string) bool { return arg == admissionArg+path })
	files := slices.DeleteFunc(children(rke, "machineSelectorFiles"), func(file object) bool {
		return slices.ContainsFunc(children(file, "fileSources"), has("secret.name", secret))
	})
	if name != "" {
		template := s.get(podSecurity.named(name))
		if template == nil {
			return denied(clustersV2, "%s", notFound(podSecurity.named(name)).message)
		}
		hash := sha256.Sum256([]byte(toJSON(template["configuration"])))
		args = slices.Insert(args, 0, admissionArg+path)
		files = append(files, object{
			"machineLabelSelector": object{"matchLabels": object{"rke.cattle.io/control-plane-role": "true"}},
			"fileSources": []object{{"configMap": object{"name": ""}, "secret": object{
				"name": secret, "items": []object{{"key": "admission-config-psact", "path": path, "hash": encode(string(hash[:]))}},
			}}},
		})
	}
	setList(rke, argsPath, args)
	setList(rke, "machineSelectorFiles", files)
	return nil
}

// setList stores a list, or removes an empty one.
func setList[T any](o object, path string, list []T) {
	if set(o, path, nil); len(list) > 0 {
		set(o, path, copyList(list))
	}
}

func (s *Server) syncAdmissionSecret(r ref, cluster object) {
	template := s.get(podSecurity.named(str(cluster, templatePath)))
	if template == nil {
		s.erase(admissionSecret(r))
		return
	}
	s.ensure(admissionSecret(r), ownedBy(cluster, object{
		"type": "Opaque", "data": object{"admission-config-psact": encode(toJSON(template["configuration"]))},
	}))
}
