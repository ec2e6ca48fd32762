package hosted

import (
	"reflect"
	"slices"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// Every five minutes Rancher overwrites a cluster's block with what it reads from the cloud. That brings the
// cloud's own spellings, and erases what the operator does not read. Neither is drift.

// undoSync shows such fields of a block as the program declares them.
func (r running) undoSync(block, declared rancher.Object) {
	if block == nil || declared == nil {
		return
	}
	for _, field := range r.field().Fields {
		// A spelling, such as a role's ARN for its name, must never read as a reason to replace the cluster.
		// A default is not a spelling: the program may have dropped what it first declared.
		if !field.Replace || !field.Default.IsNull() {
			continue
		}
		if key := field.Wire[0]; declared[key] != nil && (block[key] != nil || slices.Contains(r.unread, field.Name)) {
			block[key] = declared[key]
		}
	}
	if r.upstream.IsNull() {
		return // no sync has run
	}
	restore(r.field(), block, declared, r.fixed, r.unread)
	for _, key := range r.overwritten {
		if declared[key] != nil {
			block[key] = declared[key]
		}
	}
	if networks := block.Map("masterAuthorizedNetworks"); networks != nil && !networks.Bool("enabled") {
		restore(r.field(), block, declared, nil, []string{"masterAuthorizedNetworksConfig.cidrBlocks"})
	}
	for _, pool := range block.List(r.pools) {
		name := pool.String(r.poolName)
		if r.actualPool(name).IsNull() {
			continue
		}
		fixed := r.fixedIn(name)
		unread := slices.DeleteFunc(slices.Clone(r.unreadInPool), func(path string) bool { return !slices.Contains(fixed, path) })
		restore(r.poolField(), pool, r.pool(declared, name), slices.Concat(fixed, r.rolling), unread)
	}
}

// restore puts back the declared value where the cloud spells it another way, and where Rancher has erased it.
func restore(within *shape.Field, object, declared rancher.Object, respelled, erased []string) {
	for _, path := range respelled {
		_, wire := locate(within, path)
		if text := declared.String(wire...); text != "" && isSpelling(object.String(wire...), text) {
			object.Set(text, wire...)
		}
	}
	for _, path := range erased {
		_, wire := locate(within, path)
		if value := declared.Get(wire...); !isBlank(value) && isBlank(object.Get(wire...)) {
			object.Set(value, wire...)
		}
	}
}

func isBlank(value any) bool {
	switch value := value.(type) {
	case []any:
		return len(value) == 0
	case map[string]any:
		return len(value) == 0
	}
	return value == nil || reflect.ValueOf(value).IsZero()
}
