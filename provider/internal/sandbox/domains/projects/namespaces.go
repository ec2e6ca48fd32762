package projects

import (
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

const namespaceStatusKey = "cattle.io/status"

// ActiveNamespace returns a namespace as Kubernetes makes it.
func ActiveNamespace(name string) tree.Object {
	return object{
		"metadata": object{"labels": object{"kubernetes.io/metadata.name": name}},
		"spec":     object{"finalizers": []string{"kubernetes"}}, "status": object{"phase": "Active"},
	}
}

// RecordsNamespace is one in which Rancher keeps a cluster's or a project's own objects.
func RecordsNamespace(name string) tree.Object {
	namespace := ActiveNamespace(name)
	tree.Set(namespace, "metadata.annotations", object{"management.cattle.io/system-namespace": "true"})
	return namespace
}

// AddBuiltinNamespaces stores the namespaces that a cluster starts with, each in its project.
func AddBuiltinNamespaces(s *core.Server, cluster string) {
	for name, project := range map[string]string{
		"default": "Default", "kube-system": "System", "kube-public": "System", "cattle-system": "System",
	} {
		o, home := ActiveNamespace(name), builtinProject(s, cluster, project)
		tree.Annotate(o, core.ProjectKey, ID(home))
		tree.SetLabel(o, core.ProjectKey, tree.NameOf(home))
		s.Install(kinds.Namespaces.Named(name).In(cluster), o)
	}
}

func namespaceType() *core.NormanType {
	return &core.NormanType{
		Name: "namespace", Kind: kinds.Namespaces, Scope: "cluster", Stateful: true,
		Paths:   map[string]string{"description": "", "projectId": "", "resourceQuota": "", "containerDefaultResourceLimit": ""},
		Read:    readNamespace,
		Write:   writeNamespace,
		Actions: map[string]func(*core.Call, kinds.Ref) (core.Answer, error){"move": moveNamespace},
	}
}

// namespaceBlocks are the Norman fields that live as JSON in annotations.
var namespaceBlocks = []struct{ field, schema, key string }{
	{"resourceQuota", "namespaceQuota", core.QuotaKey},
	{"containerDefaultResourceLimit", "containerResourceLimit", core.LimitsKey},
}

func readNamespace(_ *core.Call, o, v object) {
	annotations := tree.Child(o, "metadata.annotations")
	tree.Set(v, "description", annotations[core.DescriptionKey])
	v["projectId"] = annotations[core.ProjectKey]
	for _, b := range namespaceBlocks {
		tree.Set(v, b.field, tree.FromJSON(tree.Annotation(o, b.key)))
	}
	if tree.Deleting(o) {
		v["transitioningMessage"] = "" // Norman names no finalizer of a namespace.
		return
	}
	for _, c := range tree.Children(tree.FromJSON(tree.Annotation(o, namespaceStatusKey)), "Conditions") {
		if c["Status"] == "Unknown" {
			v["state"], v["transitioning"], v["transitioningMessage"] = "activating", "yes", c["Message"]
		}
	}
}

func writeNamespace(c *core.Call, in object, w *core.Write) error {
	tree.AnnotateField(w.Obj, core.DescriptionKey, in["description"])
	if value, sent := in["description"]; sent && value == nil {
		delete(tree.Child(w.Obj, "metadata.annotations"), core.DescriptionKey)
	}
	if id := tree.Str(in, "projectId"); id != "" {
		if _, err := c.Fetch("get", kinds.Project(id)); err != nil {
			return err
		}
		tree.Annotate(w.Obj, core.ProjectKey, id)
	}
	// Under a quota, Norman puts the project's container limits in place of any that are not sent.
	if project := c.Get(kinds.Project(tree.Annotation(w.Obj, core.ProjectKey))); tree.Get(project, "spec.resourceQuota") != nil && in["containerDefaultResourceLimit"] == nil {
		in["containerDefaultResourceLimit"] = tree.Get(project, "spec.containerDefaultResourceLimit")
	}
	for _, b := range namespaceBlocks {
		if value, sent := in[b.field]; value != nil {
			tree.Annotate(w.Obj, b.key, tree.ToJSON(core.MergeField(b.schema, tree.FromJSON(tree.Annotation(w.Obj, b.key)), value)))
		} else if sent {
			delete(tree.Child(w.Obj, "metadata.annotations"), b.key)
		}
	}
	if w.Old == nil {
		tree.Annotate(w.Obj, namespaceStatusKey, tree.ToJSON(object{"Conditions": []object{
			{"Type": "InitialRolesPopulated", "Status": "Unknown", "Message": "Populating initial roles"},
		}}))
	}
	return checkNamespaceQuota(c.Server, in, w)
}

// namespaceStatus is the status of a namespace that the controllers have seen. A refusal is about its quota.
func namespaceStatus(refusal string) string {
	return tree.ToJSON(object{"Conditions": []object{
		{"Type": "InitialRolesPopulated", "Status": "True", "Message": ""},
		{"Type": "ResourceQuotaValidated", "Status": map[bool]string{true: "True", false: "False"}[refusal == ""], "Message": refusal},
		{"Type": "ResourceQuotaInit", "Status": "True", "Message": ""},
	}})
}

func moveNamespace(c *core.Call, r kinds.Ref) (core.Answer, error) {
	if _, err := c.Fetch("update", r); err != nil {
		return core.Answer{}, err
	}
	id := tree.Str(c.Body, "projectId")
	if id != "" {
		project, err := c.Fetch("get", kinds.Project(id))
		if err != nil {
			return core.Answer{}, err
		}
		if len(quotaLimits(tree.Child(project, "spec.resourceQuota"))) > 0 {
			return core.Answer{}, core.Refuse(500, "ServerError", "can't move namespace. Project %s has resource quota set", core.DisplayName(project))
		}
	}
	c.Edit(r, func(o object) {
		if tree.Annotate(o, core.ProjectKey, id); id == "" {
			delete(tree.Child(o, "metadata.annotations"), core.ProjectKey)
		}
	})
	c.Later(func() { reconcileNamespace(c.Server, r) })
	return core.OK(nil)
}

func namespaceController() core.Controller {
	return core.Controller{
		Finalizers: []string{"controller.cattle.io/namespace-auth"},
		Admit: func(_ *core.Server, w *core.Write) error {
			if tree.SetLabel(w.Obj, "kubernetes.io/metadata.name", w.Name); w.Old == nil {
				tree.MergePatch(w.Obj, ActiveNamespace(w.Name))
			}
			return nil
		},
		Changed: func(s *core.Server, w *core.Write) {
			s.Later(func() {
				reconcileNamespace(s, w.Ref)
				sumQuotas(s, tree.Annotation(w.Old, core.ProjectKey)) // It may have left that project.
			})
		},
		Deleting: func(_ *core.Server, o object) { tree.Set(o, "status.phase", "Terminating") },
		Removed: func(s *core.Server, r kinds.Ref, o object) {
			sumQuotas(s, tree.Annotation(o, core.ProjectKey))
			for _, k := range s.Kinds() {
				if inside := k.At(r.Name, "").In(r.Cluster); s.Count(inside) > 0 {
					s.EraseWhere(inside, tree.Anything)
				}
			}
		},
	}
}

// reconcileNamespace hands down the project's label, defaults and secrets.
func reconcileNamespace(s *core.Server, r kinds.Ref) {
	if o := s.Get(r); o == nil || tree.Deleting(o) {
		return
	}
	o := s.Edit(r, func(o object) {
		project, annotations := s.Get(kinds.Project(tree.Annotation(o, core.ProjectKey))), tree.Branch(o, "metadata.annotations")
		annotations["lifecycle.cattle.io/create.namespace-auth"] = "true"
		if delete(tree.Child(o, "metadata.labels"), core.ProjectKey); project != nil {
			tree.SetLabel(o, core.ProjectKey, tree.NameOf(project))
		}
		annotations[namespaceStatusKey] = namespaceStatus(applyQuota(s, r, o, project))
	})
	sumQuotas(s, tree.Annotation(o, core.ProjectKey))
	copyProjectSecrets(s, r, o)
}
