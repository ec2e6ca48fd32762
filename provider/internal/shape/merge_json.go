package shape

import "reflect"

// mergeDocument merges free-form JSON key by key. With serverFills set, a live value may hold more than
// was declared, or leave a zero value out, and still be current.
func mergeDocument(live, old, next any, serverFills bool) any {
	merged := mergeJSON(live, objectCopy(old), objectCopy(next), serverFills)
	if isEmptyJSON(merged) && (next == nil || live == nil) {
		return nil
	}
	return merged
}

func mergeJSON(live any, old, next map[string]any, serverFills bool) map[string]any {
	merged := objectCopy(live)
	for key, was := range old {
		if _, kept := next[key]; kept {
			continue
		}
		ours, _ := was.(map[string]any)
		if rest := mergeJSON(merged[key], ours, nil, serverFills); len(ours) > 0 && len(rest) > 0 {
			merged[key] = rest
		} else {
			delete(merged, key)
		}
	}
	for key, wanted := range next {
		if serverFills && reflect.DeepEqual(old[key], wanted) && holdsJSON(merged[key], wanted) {
			continue
		}
		if object, isObject := wanted.(map[string]any); isObject {
			wanted = mergeJSON(merged[key], objectCopy(old[key]), object, serverFills)
		}
		merged[key] = wanted
	}
	return merged
}

func holdsJSON(live, wanted any) bool {
	return live == nil && isEmptyJSON(wanted) || reflect.DeepEqual(wanted, toJSON(projectJSON(fromJSON(wanted), fromJSON(live), false)))
}
