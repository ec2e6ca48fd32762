package data

import (
	"cmp"
	"net/http"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/domains/projects"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

const dockerConfigKey = ".dockerconfigjson"

// secretForm is one of the ways in which Norman shows a project's secrets.
type secretForm struct {
	name, secretType string
	read             func(data, view object)
	write            func(in, secret object) error
}

// projectSecretTypes shows each form twice: for a whole project, and for one of its namespaces.
func projectSecretTypes() []*core.NormanType {
	var all []*core.NormanType
	for _, form := range []secretForm{
		{"Secret", "Opaque", func(_, v object) { v["kind"] = "Opaque" }, func(_, _ object) error { return nil }},
		{"Certificate", "kubernetes.io/tls", readCertificate, writeCertificate},
		{"DockerCredential", "kubernetes.io/dockerconfigjson", readRegistries, writeRegistries},
	} {
		all = append(all, form.normanType(strings.ToLower(form.name[:1])+form.name[1:]), form.normanType("namespaced"+form.name))
	}
	return all
}

func (form secretForm) normanType(name string) *core.NormanType {
	inNamespace := strings.HasPrefix(name, "namespaced")
	return &core.NormanType{
		Name: name, Kind: kinds.Secrets, Scope: "project",
		Locate: func(c *core.Call, r kinds.Ref) kinds.Ref {
			if inNamespace {
				return r.In(tree.NamespaceOf(c.Project))
			}
			return kinds.Secrets.At(cmp.Or(r.Namespace, projects.BackingNamespace(c.Project)), r.Name)
		},
		Paths: map[string]string{"description": "", "projectId": "", "kind": "", "certs": "", "key": "", "registries": ""},
		Owns: func(c *core.Call, o object) bool {
			home := c.Get(kinds.Namespaces.Named(tree.NamespaceOf(o)).In(tree.NamespaceOf(c.Project)))
			return o["type"] == form.secretType && (inNamespace && tree.Annotation(home, core.ProjectKey) == projects.ID(c.Project) ||
				!inNamespace && tree.Annotation(o, core.ProjectKey) == projects.ID(c.Project))
		},
		Read: func(c *core.Call, o, v object) {
			tree.Set(v, "description", tree.Child(o, "metadata.annotations")[core.DescriptionKey])
			if v["projectId"], v["baseType"] = projects.ID(c.Project), "secret"; inNamespace {
				v["namespaceId"], v["baseType"] = tree.NamespaceOf(o), "namespacedSecret"
			}
			if form.read(tree.Child(o, "data"), v); c.Method != http.MethodPost {
				hidePasswords(v)
			}
		},
		Write: func(c *core.Call, in object, w *core.Write) error {
			tree.AnnotateField(w.Obj, core.DescriptionKey, in["description"])
			if w.Old == nil {
				w.Obj["type"] = form.secretType
				tree.Annotate(w.Obj, core.ProjectKey, projects.ID(c.Project))
				if inNamespace {
					w.Namespace = tree.Str(in, "namespaceId")
				}
			}
			return form.write(in, w.Obj)
		},
	}
}

func writeRegistries(in, secret object) error {
	registries := tree.Child(in, "registries")
	if registries == nil {
		return nil
	}
	for _, entry := range registries {
		if login := tree.AsObject(entry); login != nil {
			login["auth"] = tree.Encode(tree.Str(login, "username") + ":" + tree.Str(login, "password"))
		}
	}
	secret["data"] = object{dockerConfigKey: tree.Encode(tree.ToJSON(object{"auths": registries}))}
	return nil
}

func readRegistries(data, v object) {
	v["registries"] = tree.FromJSON(tree.Decode(data[dockerConfigKey]))["auths"]
}

// hidePasswords removes what only the answer to a POST shows.
func hidePasswords(v object) {
	delete(v, "key")
	for _, login := range tree.Child(v, "registries") {
		delete(tree.AsObject(login), "password")
		delete(tree.AsObject(login), "auth")
	}
}
