package sandbox

import (
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/fields"
)

const (
	globalData  = "cattle-global-data"
	blockSuffix = "credentialConfig"
)

// credentialType shows the secrets with keys <driver>credentialConfig-<field>.
func credentialType() *normanType {
	t := &normanType{
		name: "cloudCredential", kind: secrets, prefix: "cc-", paths: map[string]string{"name": "", "description": ""},
		owns: func(_ *call, o object) bool {
			for key := range child(o, "data") {
				if strings.Contains(key, blockSuffix+"-") {
					return true
				}
			}
			return false
		},
		read:  (*call).readCredential,
		write: (*call).writeCredential,
	}
	t.remove = func(c *call, r ref) (reply, error) {
		if using := c.where(clustersV2.all(), usesCredential(r.id(":"))); len(using) > 0 {
			return reply{}, refuse(422, "InvalidAction", "Cloud credential is currently referenced by provisioning cluster %s",
				clustersV2.all().of(using[0]).name)
		}
		return c.normanDelete(t, r)
	}
	return t
}

func usesCredential(id string) func(object) bool {
	return func(cluster object) bool {
		return str(cluster, "spec.cloudCredentialSecretName") == id ||
			slices.ContainsFunc(pools(cluster), has("cloudCredentialSecretName", id))
	}
}

func (c *call) readCredential(o, v object) {
	annotations := child(o, "metadata.annotations")
	set(v, "name", annotations[displayNameKey])
	set(v, "description", annotations[descriptionKey])
	for key, value := range child(o, "data") {
		block, name, _ := strings.Cut(key, "-")
		if driver, isBlock := strings.CutSuffix(block, blockSuffix); isBlock && c.driverActive(driver) {
			shown := branch(v, block)
			if f, _ := fields.Find(strings.ToLower(block), name); !f.WriteOnly {
				shown[name] = decode(value)
			}
		}
	}
}

func (c *call) writeCredential(in object, w *write) error {
	annotateField(w.obj, displayNameKey, in["name"])
	annotateField(w.obj, descriptionKey, in["description"])
	var problem error = refuse(422, "MissingRequired", "a Config field must be set")
	for block, value := range c.body {
		driver, isBlock := strings.CutSuffix(block, blockSuffix)
		config := asObject(value)
		if !isBlock || config == nil || !c.driverActive(driver) {
			continue
		}
		if problem = nil; fields.Of(strings.ToLower(block)) != nil {
			if config, problem = accept(strings.ToLower(block), config, w.old == nil); problem != nil {
				break
			}
		}
		for name, item := range config {
			if item != nil {
				branch(w.obj, "data")[block+"-"+name] = encode(asString(item))
			}
		}
	}
	return problem
}

// annotateField stores a Norman field that lives in an annotation, if it was sent.
func annotateField(o object, key string, value any) {
	if value != nil {
		annotate(o, key, asString(value))
	}
}
