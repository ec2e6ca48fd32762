package sandbox

const namespaceStatusKey = "cattle.io/status"

func activeNamespace(name string) object {
	return object{
		"metadata": object{"labels": object{"kubernetes.io/metadata.name": name}},
		"spec":     object{"finalizers": []string{"kubernetes"}}, "status": object{"phase": "Active"},
	}
}

// recordsNamespace is one in which Rancher keeps a cluster's or a project's own objects.
func recordsNamespace(name string) object {
	namespace := activeNamespace(name)
	set(namespace, "metadata.annotations", object{"management.cattle.io/system-namespace": "true"})
	return namespace
}

func (s *Server) addBuiltinNamespaces(cluster string) {
	for name, project := range map[string]string{
		"default": "Default", "kube-system": "System", "kube-public": "System", "cattle-system": "System",
	} {
		o, home := activeNamespace(name), s.builtinProject(cluster, project)
		annotate(o, projectKey, projectID(home))
		setLabel(o, projectKey, nameOf(home))
		s.install(namespaces.named(name).in(cluster), o)
	}
}

func namespaceType() *normanType {
	return &normanType{
		name: "namespace", kind: namespaces, stateful: true,
		paths:   map[string]string{"description": "", "projectId": "", "resourceQuota": "", "containerDefaultResourceLimit": ""},
		read:    readNamespace,
		write:   (*call).writeNamespace,
		actions: map[string]func(*call, ref) (reply, error){"move": (*call).moveNamespace},
	}
}

// namespaceBlocks are the Norman fields that live as JSON in annotations.
var namespaceBlocks = []struct{ field, schema, key string }{
	{"resourceQuota", "namespaceQuota", quotaKey},
	{"containerDefaultResourceLimit", "containerResourceLimit", limitsKey},
}

func readNamespace(_ *call, o, v object) {
	annotations := child(o, "metadata.annotations")
	set(v, "description", annotations[descriptionKey])
	v["projectId"] = annotations[projectKey]
	for _, b := range namespaceBlocks {
		set(v, b.field, fromJSON(annotation(o, b.key)))
	}
	for _, c := range children(fromJSON(annotation(o, namespaceStatusKey)), "Conditions") {
		if c["Status"] == "Unknown" && !deleting(o) {
			v["state"], v["transitioning"], v["transitioningMessage"] = "activating", "yes", c["Message"]
		}
	}
}

func (c *call) writeNamespace(in object, w *write) error {
	annotateField(w.obj, descriptionKey, in["description"])
	if value, sent := in["description"]; sent && value == nil {
		delete(child(w.obj, "metadata.annotations"), descriptionKey)
	}
	if id := str(in, "projectId"); id != "" {
		if _, err := c.fetch("get", projectRef(id)); err != nil {
			return err
		}
		annotate(w.obj, projectKey, id)
	}
	// Under a quota, Norman puts the project's container limits in place of any that are not sent.
	if project := c.get(projectRef(annotation(w.obj, projectKey))); get(project, "spec.resourceQuota") != nil && in["containerDefaultResourceLimit"] == nil {
		in["containerDefaultResourceLimit"] = get(project, "spec.containerDefaultResourceLimit")
	}
	for _, b := range namespaceBlocks {
		if value, sent := in[b.field]; value != nil {
			annotate(w.obj, b.key, toJSON(mergeField(b.schema, fromJSON(annotation(w.obj, b.key)), value)))
		} else if sent {
			delete(child(w.obj, "metadata.annotations"), b.key)
		}
	}
	if w.old == nil {
		annotate(w.obj, namespaceStatusKey, toJSON(object{"Conditions": []object{
			{"Type": "InitialRolesPopulated", "Status": "Unknown", "Message": "Populating initial roles"},
		}}))
	}
	return c.checkNamespaceQuota(in, w)
}

// namespaceStatus is the status of a namespace that the controllers have seen. A refusal is about its quota.
func namespaceStatus(refusal string) string {
	return toJSON(object{"Conditions": []object{
		{"Type": "InitialRolesPopulated", "Status": "True", "Message": ""},
		{"Type": "ResourceQuotaValidated", "Status": map[bool]string{true: "True", false: "False"}[refusal == ""], "Message": refusal},
		{"Type": "ResourceQuotaInit", "Status": "True", "Message": ""},
	}})
}

func (c *call) moveNamespace(r ref) (reply, error) {
	if _, err := c.fetch("update", r); err != nil {
		return reply{}, err
	}
	id := str(c.body, "projectId")
	if id != "" {
		project, err := c.fetch("get", projectRef(id))
		if err != nil {
			return reply{}, err
		}
		if len(quotaLimits(child(project, "spec.resourceQuota"))) > 0 {
			return reply{}, refuse(500, "ServerError", "can't move namespace. Project %s has resource quota set", displayName(project))
		}
	}
	c.edit(r, func(o object) {
		if annotate(o, projectKey, id); id == "" {
			delete(child(o, "metadata.annotations"), projectKey)
		}
	})
	c.later(func() { c.reconcileNamespace(r) })
	return ok(nil)
}

func namespaceController() controller {
	return controller{
		finalizer: "controller.cattle.io/namespace-auth",
		admit: func(_ *Server, w *write) error {
			if setLabel(w.obj, "kubernetes.io/metadata.name", w.name); w.old == nil {
				mergePatch(w.obj, activeNamespace(w.name))
			}
			return nil
		},
		changed: func(s *Server, w *write) {
			s.later(func() {
				s.reconcileNamespace(w.ref)
				s.sumQuotas(annotation(w.old, projectKey)) // It may have left that project.
			})
		},
		removed: func(s *Server, r ref, o object) {
			s.sumQuotas(annotation(o, projectKey))
			for _, k := range s.kinds {
				if t := s.tables[tableKey{r.cluster, k}]; t != nil && len(t.objects[r.name]) > 0 {
					s.eraseWhere(k.at(r.name, "").in(r.cluster), anything)
				}
			}
		},
	}
}

// reconcileNamespace hands down the project's label, defaults and secrets.
func (s *Server) reconcileNamespace(r ref) {
	if o := s.get(r); o == nil || deleting(o) {
		return
	}
	o := s.edit(r, func(o object) {
		project, annotations := s.get(projectRef(annotation(o, projectKey))), branch(o, "metadata.annotations")
		annotations["lifecycle.cattle.io/create.namespace-auth"] = "true"
		if delete(child(o, "metadata.labels"), projectKey); project != nil {
			setLabel(o, projectKey, nameOf(project))
		}
		annotations[namespaceStatusKey] = namespaceStatus(s.applyQuota(r, o, project))
	})
	s.sumQuotas(annotation(o, projectKey))
	s.copyProjectSecrets(r, o)
}
