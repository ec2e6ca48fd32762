package machines

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/fields"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// serveMachineConfigs adds a driver's kind, which is served while the driver is active.
func serveMachineConfigs(s *core.Server, driver string) {
	if driver == "" {
		return
	}
	name := strings.ToUpper(driver[:1]) + driver[1:] + "Config"
	if MachineConfigKind(s, name) != nil {
		return
	}
	k := kinds.New(kinds.MachineConfigGroup+"/v1", name, kinds.Namespaced)
	s.AddKind(k, core.Controller{
		Served: func(s *core.Server, _ string) bool { return driverActive(s, driver) },
		Admit:  admitMachineConfig,
		Changed: func(s *core.Server, w *core.Write) {
			s.GrantCreator(w)
			s.Later(func() { s.Edit(w.Ref, func(o object) { tree.Annotate(o, "ownerBindingsCreated", "true") }) })
			// Rancher looks at the cluster again (infraWatch in pkg/controllers/provisioningv2/provisioningcluster/controller.go).
			for _, owner := range tree.Children(w.Obj, "metadata.ownerReferences") {
				if r := kinds.ClustersV2.At(w.Namespace, tree.Str(owner, "name")); owner["kind"] == "Cluster" && s.Get(r) != nil {
					s.Commit(&core.Write{Ref: r, Old: s.Get(r), Obj: s.Get(r)})
				}
			}
		},
	})
}

// MachineConfigKind returns a driver's kind by its name, such as Amazonec2Config, or nil.
func MachineConfigKind(s *core.Server, name string) *kinds.Kind {
	i := slices.IndexFunc(s.Kinds(), func(k *kinds.Kind) bool { return k.Group == kinds.MachineConfigGroup && k.Name == name })
	if i < 0 {
		return nil
	}
	return s.Kinds()[i]
}

// admitMachineConfig prunes, checks and defaults as the driver's CRD does. A custom driver's config is taken as it is.
func admitMachineConfig(_ *core.Server, w *core.Write) error {
	core.StampCreator(w)
	schema := strings.ToLower(w.Kind.Name)
	if fields.Of(schema) == nil {
		return nil
	}
	maps.DeleteFunc(w.Obj, func(key string, _ any) bool {
		_, known := fields.Find(schema, key)
		return !known && key != "apiVersion" && key != "kind" && key != "metadata"
	})
	for _, f := range fields.Of(schema) {
		zero := map[string]any{"string": "", "bool": false, "[]string": []any{}}[f.Type]
		if tree.Fill(w.Obj, f.Name, f.Default); f.Type != "[]string" {
			tree.Fill(w.Obj, f.Name, zero)
		}
		if value := w.Obj[f.Name]; value != nil && zero != nil && jsonType(value) != jsonType(zero) {
			return core.Invalid(w.Ref, f.Name, fmt.Sprintf("Invalid value: %q: %s in body must be of type %s: %[1]q",
				jsonType(value), f.Name, jsonType(zero)))
		}
	}
	return nil
}

func jsonType(value any) string {
	switch value.(type) {
	case string:
		return "string"
	case bool:
		return "boolean"
	case []any:
		return "array"
	case object:
		return "object"
	}
	return "integer"
}
