package shape

import (
	"maps"
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
)

func (f *Field) keyOf(item property.Value) (string, bool) {
	if f.Key == "" {
		return "", false
	}
	return scalarText(entry(item, f.Key))
}

// pair finds for each element of list its counterpart's index in others, or -1. A keyed list pairs by
// key. Any other list, and an element whose key is still unknown, pairs by position.
func (f *Field) pair(list, others []property.Value) []int {
	byKey := map[string]int{}
	for i, other := range slices.Backward(others) {
		if key, ok := f.keyOf(other); ok {
			byKey[key] = i
		}
	}
	pairs, taken := slices.Repeat([]int{-1}, len(list)), make([]bool, len(others))
	for i, item := range list {
		key, hasKey := f.keyOf(item)
		if j, found := byKey[key]; hasKey && found && !taken[j] {
			pairs[i], taken[j] = j, true
		}
	}
	for i, item := range list {
		if _, hasKey := f.keyOf(item); !hasKey && i < len(others) && !taken[i] {
			pairs[i], taken[i] = i, true
		}
	}
	return pairs
}

// unpaired lists the indexes below count that pairs does not hold.
func unpaired(pairs []int, count int) []int {
	taken := make([]bool, count)
	for _, j := range pairs {
		if j >= 0 {
			taken[j] = true
		}
	}
	var rest []int
	for j := range count {
		if !taken[j] {
			rest = append(rest, j)
		}
	}
	return rest
}

// sameScalars compares two known lists of scalars, in order unless the field is unordered.
func (f *Field) sameScalars(a, b []property.Value) bool {
	if !f.Unordered {
		return slices.EqualFunc(a, b, f.Elem.sameScalar)
	}
	sorted := func(list []property.Value) []string {
		texts := mapSlice(list, func(v property.Value) string { text, _ := scalarText(v); return text })
		slices.Sort(texts)
		return texts
	}
	return slices.Equal(sorted(a), sorted(b))
}

// listFromWire reads the three forms that a list has on the wire.
func (f *Field) listFromWire(wire any) []any {
	object, isObject := wire.(map[string]any)
	switch {
	case f.Single && isObject:
		return []any{object}
	case f.ByKey:
		return mapSlice(slices.Sorted(maps.Keys(object)), func(key string) any {
			item := objectCopy(object[key])
			if f.ByKeyValue != "" {
				item = map[string]any{f.ByKeyValue: object[key]}
			}
			item[f.Key] = key
			return item
		})
	}
	list, _ := wire.([]any)
	return list
}

func (f *Field) listToWire(list []any) any {
	if !f.ByKey {
		return list
	}
	object := map[string]any{}
	for _, wire := range list {
		item := objectCopy(wire)
		key, _ := item[f.Key].(string)
		delete(item, f.Key)
		object[key] = item
		if f.ByKeyValue != "" {
			object[key] = item[f.ByKeyValue]
		}
	}
	return object
}
