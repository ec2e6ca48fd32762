package data

import (
	"cmp"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// admitStorageClass follows Kubernetes' pkg/apis/storage/validation/validation.go.
func admitStorageClass(_ *core.Server, w *core.Write) error {
	provisioner := tree.Str(w.Obj, "provisioner")
	if provisioner == "" {
		return core.Invalid(w.Ref, "provisioner", "Required value")
	}
	if problems := validation.IsQualifiedName(strings.ToLower(provisioner)); len(problems) > 0 {
		return core.Invalid(w.Ref, "provisioner", fmt.Sprintf("Invalid value: %q: %s", provisioner, problems[0]))
	}
	if len(tree.Child(w.Obj, "parameters")) == 0 {
		delete(w.Obj, "parameters")
	}
	either := func(field, usual, other string) error {
		if tree.Fill(w.Obj, field, usual); w.Obj[field] == usual || w.Obj[field] == other {
			return nil
		}
		return core.Invalid(w.Ref, field, fmt.Sprintf("Unsupported value: %q: supported values: %q, %q", w.Obj[field], usual, other))
	}
	return cmp.Or(
		either("reclaimPolicy", "Delete", "Retain"), either("volumeBindingMode", "Immediate", "WaitForFirstConsumer"),
		core.Unchanged(w, "field is immutable", "provisioner", "parameters", "reclaimPolicy", "volumeBindingMode"),
	)
}
