package machines

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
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
	checkAgainstSchema(ctx, check, anyConfigKey, config.Driver+"config", config.Values)
}

// driverValue spells a value as drivers take it: they have no numbers, only their text.
func driverValue(value any) any {
	switch value := value.(type) {
	case int64:
		return fmt.Sprint(value)
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	case []any:
		list := make([]any, len(value))
		for i, item := range value {
			list[i] = driverValue(item)
		}
		return list
	}
	return value
}

// writeDriverConfig moves the declared values to the top of the config, where the driver's fields are.
func writeDriverConfig(op *configOp, config rancher.Object) {
	declared := config.Map(anyConfigKey, "values")
	config.Delete(anyConfigKey)
	if op.Old.Any != nil && op.Args.Any != nil {
		for key := range op.Old.Any.Values {
			if op.Args.Any.Values[key] == nil {
				config.Delete(key)
			}
		}
	}
	for key, value := range declared {
		if value != nil {
			config[key] = driverValue(value)
		}
	}
}

// readDriverConfig shows the config as a DriverConfig, if it is declared so or has no other form.
func readDriverConfig(op *configOp) {
	if op.Args.Any == nil && shape.Chosen(op.State.MachineConfigV2Args).Name != "" {
		return
	}
	view, values := rancher.Object{}, map[string]any{}
	for key, value := range op.Live {
		if slices.Contains(envelope, key) {
			view[key] = value
		} else if op.Phase != engine.Importing || value != "" && value != false {
			values[key] = value
		}
	}
	if op.Args.Any != nil {
		declared := maps.Clone(op.Args.Any.Values)
		maps.DeleteFunc(declared, func(key string, value any) bool {
			return value != nil && !reflect.DeepEqual(driverValue(value), values[key])
		})
		maps.Copy(values, declared) // in the program's spelling
	}
	view.Set(map[string]any{"driver": driverOfKind(op.State.Kind), "values": values}, anyConfigKey)
	op.Saw(view)
}
