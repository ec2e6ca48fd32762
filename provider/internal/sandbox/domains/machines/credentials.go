package machines

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/fields"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

const blockSuffix = "credentialConfig"

// credentialType shows the secrets with keys <driver>credentialConfig-<field>.
func credentialType() *core.NormanType {
	t := &core.NormanType{
		Name: "cloudCredential", Kind: kinds.Secrets, Prefix: "cc-", Paths: map[string]string{"name": "", "description": ""},
		Locate: func(_ *core.Call, r kinds.Ref) kinds.Ref {
			return kinds.Secrets.At(cmp.Or(r.Namespace, kinds.GlobalData), r.Name)
		},
		Owns: func(_ *core.Call, o object) bool {
			for key := range tree.Child(o, "data") {
				if strings.Contains(key, blockSuffix+"-") {
					return true
				}
			}
			return false
		},
		Read:  readCredential,
		Write: writeCredential,
	}
	t.Remove = func(c *core.Call, r kinds.Ref) (core.Answer, error) {
		if using := c.Where(kinds.ClustersV2.All(), usesCredential(r.ID(":"))); len(using) > 0 {
			return core.Answer{}, core.Refuse(422, "InvalidAction", "Cloud credential is currently referenced by provisioning cluster %s",
				kinds.ClustersV2.All().Of(using[0]).Name)
		}
		return c.NormanDelete(t, r)
	}
	return t
}

func usesCredential(id string) func(object) bool {
	return func(cluster object) bool {
		return tree.Str(cluster, "spec.cloudCredentialSecretName") == id ||
			slices.ContainsFunc(tree.Children(cluster, "spec.rkeConfig.machinePools"), tree.Has("cloudCredentialSecretName", id))
	}
}

func readCredential(c *core.Call, o, v object) {
	annotations := tree.Child(o, "metadata.annotations")
	tree.Set(v, "name", annotations[core.DisplayNameKey])
	tree.Set(v, "description", annotations[core.DescriptionKey])
	for key, value := range tree.Child(o, "data") {
		block, name, _ := strings.Cut(key, "-")
		if driver, isBlock := strings.CutSuffix(block, blockSuffix); isBlock && driverActive(c.Server, driver) {
			shown := tree.Branch(v, block)
			if f, _ := fields.Find(strings.ToLower(block), name); !f.WriteOnly {
				shown[name] = tree.Decode(value)
			}
		}
	}
}

func writeCredential(c *core.Call, in object, w *core.Write) error {
	tree.AnnotateField(w.Obj, core.DisplayNameKey, in["name"])
	tree.AnnotateField(w.Obj, core.DescriptionKey, in["description"])
	var problem error = core.Refuse(422, "MissingRequired", "a Config field must be set")
	for block, value := range c.Body {
		driver, isBlock := strings.CutSuffix(block, blockSuffix)
		config := tree.AsObject(value)
		if !isBlock || config == nil || !driverActive(c.Server, driver) {
			continue
		}
		if problem = nil; fields.Of(strings.ToLower(block)) != nil {
			if config, problem = core.Accept(strings.ToLower(block), config, w.Old == nil); problem != nil {
				break
			}
		}
		for name, item := range config {
			if item != nil {
				tree.Branch(w.Obj, "data")[block+"-"+name] = tree.Encode(tree.AsString(item))
			}
		}
	}
	return problem
}
