package sandbox

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/fields"
)

const machineConfigGroup = "rke-machine-config.cattle.io"

// serveMachineConfigs adds a driver's kind, which is served while the driver is active.
func (s *Server) serveMachineConfigs(driver string) {
	if driver == "" {
		return
	}
	name := strings.ToUpper(driver[:1]) + driver[1:] + "Config"
	if s.machineConfigKind(name) != nil {
		return
	}
	k := newKind(machineConfigGroup+"/v1", name, namespaced)
	s.kinds = append(s.kinds, k)
	s.controllers[k] = controller{
		served: func(s *Server, _ string) bool { return s.driverActive(driver) },
		admit:  admitMachineConfig,
		changed: func(s *Server, w *write) {
			s.grantCreator(w)
			s.later(func() { s.edit(w.ref, func(o object) { annotate(o, "ownerBindingsCreated", "true") }) })
		},
	}
}

func (s *Server) machineConfigKind(name string) *kind {
	i := slices.IndexFunc(s.kinds, func(k *kind) bool { return k.group == machineConfigGroup && k.name == name })
	if i < 0 {
		return nil
	}
	return s.kinds[i]
}

// admitMachineConfig prunes, checks and defaults as the driver's CRD does. A custom driver's config is taken as it is.
func admitMachineConfig(_ *Server, w *write) error {
	stampCreator(w)
	schema := strings.ToLower(w.kind.name)
	if fields.Of(schema) == nil {
		return nil
	}
	maps.DeleteFunc(w.obj, func(key string, _ any) bool {
		_, known := fields.Find(schema, key)
		return !known && key != "apiVersion" && key != "kind" && key != "metadata"
	})
	for _, f := range fields.Of(schema) {
		zero := map[string]any{"string": "", "bool": false, "[]string": []any{}}[f.Type]
		if fill(w.obj, f.Name, f.Default); f.Type != "[]string" {
			fill(w.obj, f.Name, zero)
		}
		if value := w.obj[f.Name]; value != nil && zero != nil && jsonType(value) != jsonType(zero) {
			return invalid(w.ref, f.Name, fmt.Sprintf("Invalid value: %q: %s in body must be of type %s: %[1]q",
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

// stampCreator is the webhook's note of who made an object. A dry run skips it.
func stampCreator(w *write) {
	if w.old == nil && !w.dryRun {
		annotate(w.obj, creatorKey, w.user)
	}
}
