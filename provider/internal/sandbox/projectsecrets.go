package sandbox

import (
	"net/http"
	"strings"
)

const (
	projectSecretKey = "management.cattle.io/project-scoped-secret"
	secretCopyKey    = "management.cattle.io/project-scoped-secret-copy"
	dockerConfigKey  = ".dockerconfigjson"
)

// secretForm is one of the ways in which Norman shows a project's secrets.
type secretForm struct {
	name, secretType string
	read             func(data, view object)
	write            func(in, secret object) error
}

// projectSecretTypes shows each form twice: for a whole project, and for one of its namespaces.
func projectSecretTypes() []*normanType {
	var all []*normanType
	for _, form := range []secretForm{
		{"Secret", "Opaque", func(_, v object) { v["kind"] = "Opaque" }, func(_, _ object) error { return nil }},
		{"Certificate", "kubernetes.io/tls", readCertificate, writeCertificate},
		{"DockerCredential", "kubernetes.io/dockerconfigjson", readRegistries, writeRegistries},
	} {
		all = append(all, form.normanType(strings.ToLower(form.name[:1])+form.name[1:]), form.normanType("namespaced"+form.name))
	}
	return all
}

func (form secretForm) normanType(name string) *normanType {
	inNamespace := strings.HasPrefix(name, "namespaced")
	return &normanType{
		name: name, kind: secrets,
		paths: map[string]string{"description": "", "projectId": "", "kind": "", "certs": "", "key": "", "registries": ""},
		owns: func(c *call, o object) bool {
			home := c.get(namespaces.named(namespaceOf(o)).in(namespaceOf(c.project)))
			return o["type"] == form.secretType && (inNamespace && annotation(home, projectKey) == projectID(c.project) ||
				!inNamespace && annotation(o, projectKey) == projectID(c.project))
		},
		read: func(c *call, o, v object) {
			set(v, "description", child(o, "metadata.annotations")[descriptionKey])
			if v["projectId"], v["baseType"] = projectID(c.project), "secret"; inNamespace {
				v["namespaceId"], v["baseType"] = namespaceOf(o), "namespacedSecret"
			}
			if form.read(child(o, "data"), v); c.method != http.MethodPost {
				hidePasswords(v)
			}
		},
		write: func(c *call, in object, w *write) error {
			annotateField(w.obj, descriptionKey, in["description"])
			if w.old == nil {
				w.obj["type"] = form.secretType
				annotate(w.obj, projectKey, projectID(c.project))
				if inNamespace {
					w.namespace = str(in, "namespaceId")
				}
			}
			return form.write(in, w.obj)
		},
	}
}

// locateSecret narrows a ref to where a type's secrets live.
func (c *call) locateSecret(t *normanType, r *ref) {
	switch {
	case strings.HasPrefix(t.name, "namespaced"):
		r.cluster = namespaceOf(c.project)
	case r.namespace != "":
	case c.project != nil:
		r.namespace = backingNamespace(c.project)
	default:
		r.namespace = globalData
	}
}

// spreadProjectSecret labels a secret that Norman wrote for a project, and copies it to the project's namespaces.
func (s *Server) spreadProjectSecret(r ref) {
	project := s.backedProject(r.namespace)
	if project == nil || r.cluster != local {
		return
	}
	s.later(func() {
		s.edit(r, func(o object) {
			if annotation(o, projectKey) != "" {
				setLabel(o, projectSecretKey, nameOf(project))
				setLabel(o, projectSecretKey+"-cluster", namespaceOf(project))
				delete(child(o, "metadata.labels"), "cattle.io/creator")
			}
		})
		for _, namespace := range s.namespacesOf(project) {
			s.copyProjectSecrets(namespace, s.get(namespace))
		}
	})
}

// copyProjectSecrets makes a namespace hold a copy of each secret of its project, and of no other.
func (s *Server) copyProjectSecrets(r ref, namespace object) {
	project := s.get(projectRef(annotation(namespace, projectKey)))
	source := func(name string) ref { return secrets.at(backingNamespace(project), name) }
	s.eraseWhere(secrets.at(r.name, "").in(r.cluster), func(o object) bool {
		return annotation(o, secretCopyKey) != "" && s.get(source(nameOf(o))) == nil
	})
	for _, original := range s.where(source(""), func(o object) bool { return label(o, projectSecretKey) != "" }) {
		target := secrets.at(r.name, nameOf(original)).in(r.cluster)
		s.ensure(target, ownedBy(original, object{"metadata": object{"annotations": object{secretCopyKey: "true"}}}))
		s.edit(target, func(o object) {
			set(o, "type", original["type"])
			set(o, "data", original["data"])
			set(o, "metadata.labels", get(original, "metadata.labels"))
		})
	}
}

func writeRegistries(in, secret object) error {
	registries := child(in, "registries")
	if registries == nil {
		return nil
	}
	for _, entry := range registries {
		if login := asObject(entry); login != nil {
			login["auth"] = encode(str(login, "username") + ":" + str(login, "password"))
		}
	}
	secret["data"] = object{dockerConfigKey: encode(toJSON(object{"auths": registries}))}
	return nil
}

func readRegistries(data, v object) {
	v["registries"] = fromJSON(decode(data[dockerConfigKey]))["auths"]
}

// hidePasswords removes what only the answer to a POST shows.
func hidePasswords(v object) {
	delete(v, "key")
	for _, login := range child(v, "registries") {
		delete(asObject(login), "password")
		delete(asObject(login), "auth")
	}
}
