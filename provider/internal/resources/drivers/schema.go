package drivers

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// CheckValues refuses the values of a block that Rancher would drop or reject. The schema of a driver
// that is not active yet cannot be had; an up checks again once the resource's dependencies are in place.
func CheckValues[A any](ctx context.Context, check *engine.Check[A], block, schemaID string, values map[string]any) {
	if check.Session.Client == nil || !check.Known(block+".driver") || !check.Changed(block) {
		return
	}
	schema, err := check.Session.Client.CachedGet(ctx, rancher.Path("/v3/schemas/%s", schemaID))
	fields := schema.Map("resourceFields")
	if err != nil || len(fields) == 0 {
		return
	}
	names := slices.Sorted(maps.Keys(fields))
	pathOf := func(key string) string {
		return shape.PathText(property.Path{}.AppendKey(block).AppendKey("values").AppendKey(key))
	}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if fields[key] == nil {
			check.Fail(pathOf(key), "is not a field of the driver%s", cmp.Or(shape.DidYouMean(key, names), ", which has "+strings.Join(names, ", ")))
		} else if wanted := misfit(values[key], fields.String(key, "type")); wanted != "" && check.Known(pathOf(key)) {
			check.Fail(pathOf(key), "must be %s", wanted)
		}
	}
	for _, key := range names {
		field := fields.Map(key)
		if _, given := values[key]; !given && field.Bool("required") && field.String("default") == "" && check.IsNew() && check.Known(pathOf(key)) {
			check.Fail(pathOf(key), "is required by the driver")
		}
	}
}

// misfit says what a field of this Norman type takes, if value is something else.
func misfit(value any, normanType string) string {
	_, isBool := value.(bool)
	_, isList := value.([]any)
	_, isText := Value(value).(string)
	switch {
	case value == nil:
		return ""
	case normanType == "boolean" && !isBool:
		return "true or false"
	case strings.HasPrefix(normanType, "array[") && !isList:
		return "a list"
	case (normanType == "string" || normanType == "password") && !isText:
		return "a string or a number"
	}
	return ""
}

// Value spells a value as drivers take it: they have no numbers, only their text.
func Value(value any) any {
	switch value := value.(type) {
	case int64:
		return fmt.Sprint(value)
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	case []any:
		list := make([]any, len(value))
		for i, item := range value {
			list[i] = Value(item)
		}
		return list
	}
	return value
}
