package machines

import (
	"context"
	"maps"
	"reflect"
	"slices"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/drivers"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// anyConfigKey is where the engine reads and writes a DriverConfig. Rancher has no such field.
const anyConfigKey = "driverConfig"

// envelope lists the keys of a config that are not its driver's fields.
var envelope = []string{"apiVersion", "kind", "metadata", "status", "common", "providerID"}

// DriverConfig describes a machine of any node driver, in that driver's own terms.
type DriverConfig struct {
	// Driver is the name of the node driver, such as `exoscale`.
	Driver string `pulumi:"driver" provider:"replaceOnChanges"`
	// Values holds the fields that `/v3/schemas/<driver>config` lists on the server. It is secret, since any may be a key.
	Values map[string]any `pulumi:"values,optional" provider:"secret"`
}

func checkDriverConfig(ctx context.Context, check *configCheck) {
	config := check.Args.Any
	for _, key := range envelope {
		if _, given := config.Values[key]; given {
			check.Fail(anyConfigKey+".values."+key, "is not a field of the driver")
		}
	}
	drivers.CheckValues(ctx, check, anyConfigKey, config.Driver+"config", config.Values)
}

// writeDriverConfig moves the declared values to the top of the config, where the driver's fields are.
func writeDriverConfig(v *configView, config rancher.Object) {
	declared := config.Map(anyConfigKey, "values")
	config.Delete(anyConfigKey)
	if v.OldArgs.Any != nil && v.Args.Any != nil {
		for key := range v.OldArgs.Any.Values {
			if v.Args.Any.Values[key] == nil {
				config.Delete(key)
			}
		}
	}
	for key, value := range declared {
		if value != nil {
			config[key] = drivers.Value(value)
		}
	}
}

// readDriverConfig shows the config as a DriverConfig, if it is declared so or has no other form.
func readDriverConfig(v *configView) {
	if v.Args.Any == nil && shape.Chosen(v.State.MachineConfigV2Args).Name != "" {
		return
	}
	view, values := rancher.Object{}, map[string]any{}
	for key, value := range v.Live {
		if slices.Contains(envelope, key) {
			view[key] = value
		} else if v.Phase != engine.Importing || value != "" && value != false {
			values[key] = value
		}
	}
	if v.Args.Any != nil {
		declared := maps.Clone(v.Args.Any.Values)
		maps.DeleteFunc(declared, func(key string, value any) bool {
			return value != nil && !reflect.DeepEqual(drivers.Value(value), values[key])
		})
		maps.Copy(values, declared) // in the program's spelling
	}
	view.Set(map[string]any{"driver": driverOfKind(v.State.Kind), "values": values}, anyConfigKey)
	v.SetLive(view)
}
