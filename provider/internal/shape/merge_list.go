package shape

import (
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
)

func (m *merger) mergeList(f *Field, live any, old, next property.Value) any {
	wires, before, after := f.listFromWire(live), elements(old), elements(next)
	present := elements(f.decodeList(live))
	inLive, inOld := f.pair(after, present), f.pair(after, before)

	merged := make([]any, len(after))
	for i, item := range after {
		was := element(before, inOld[i])
		// Without a key, a position names the same element only while the list keeps its length.
		if inLive[i] >= 0 && (f.Key != "" || len(before) == len(wires) && (len(after) == len(before) || f.Elem.same(was, item))) {
			merged[i] = m.merge(f.Elem, wires[inLive[i]], was, item)
		} else {
			merged[i] = m.merge(f.Elem, nil, property.Value{}, item)
		}
	}
	if f.Key != "" {
		merged = withForeign(merged, wires, inLive, f.pair(present, before))
	}
	if len(merged) == 0 && (next.IsNull() || live == nil && !old.IsNull()) {
		return nil
	}
	return f.listToWire(merged)
}

// withForeign adds the elements of a keyed list that the program never declared. When no element comes
// or goes, it keeps the server's order.
func withForeign(merged, wires []any, inLive, inOld []int) []any {
	places := slices.Clone(inLive)
	for _, j := range unpaired(inLive, len(wires)) {
		if inOld[j] < 0 {
			merged, places = append(merged, wires[j]), append(places, j)
		}
	}
	if len(merged) != len(wires) || slices.Contains(places, -1) {
		return merged
	}
	inPlace := make([]any, len(merged))
	for i, j := range places {
		inPlace[j] = merged[i]
	}
	return inPlace
}
