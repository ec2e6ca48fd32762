package data

import (
	"encoding/base64"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

func secretController() core.Controller {
	return core.Controller{
		Admit: admitSecret,
		Changed: func(s *core.Server, w *core.Write) {
			if w.Obj["type"] == "provisioning.cattle.io/cloud-credential" || w.Namespace == kinds.GlobalData {
				s.GrantCreator(w)
			}
		},
	}
}

func admitSecret(_ *core.Server, w *core.Write) error {
	for key, value := range tree.Child(w.Obj, "stringData") {
		tree.Branch(w.Obj, "data")[key] = tree.Encode(tree.AsString(value))
	}
	delete(w.Obj, "stringData")
	if tree.Str(w.Obj, "type") == "" {
		w.Obj["type"] = "Opaque"
	}
	for _, value := range tree.Child(w.Obj, "data") {
		if _, err := base64.StdEncoding.DecodeString(tree.AsString(value)); err != nil {
			return core.Refuse(400, "BadRequest", `Secret in version "v1" cannot be handled as a Secret: %v`, err)
		}
	}
	if w.Obj["type"] == "provisioning.cattle.io/cloud-credential" {
		core.StampCreator(w)
	}
	if err := core.Unchanged(w, "field is immutable", "type"); err != nil {
		return err
	}
	return admitData(nil, w)
}

// admitData guards the data of an immutable secret or config map.
func admitData(_ *core.Server, w *core.Write) error {
	if len(tree.Child(w.Obj, "data")) == 0 {
		delete(w.Obj, "data")
	}
	if !tree.Flag(w.Old, "immutable") {
		return nil
	}
	return core.Unchanged(w, "field is immutable when `immutable` is set", "data", "binaryData", "immutable")
}

func admitStorageClass(_ *core.Server, w *core.Write) error {
	if tree.Str(w.Obj, "provisioner") == "" {
		return core.Invalid(w.Ref, "provisioner", "Required value")
	}
	tree.Fill(w.Obj, "reclaimPolicy", "Delete")
	tree.Fill(w.Obj, "volumeBindingMode", "Immediate")
	return core.Unchanged(w, "field is immutable", "provisioner", "parameters", "reclaimPolicy", "volumeBindingMode")
}
