package inventory

import (
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
)

// withoutCircles divides entries into files in which Pulumi's references form no circle. At a single circle,
// `pulumi import` drops every reference of the file (GenerateLanguageDefinitions in pkg/importer/language.go).
func withoutCircles(entries []*entry) [][]*entry {
	kept, apart := slices.Clone(entries), map[*entry]bool{}
	// Taking an entry out can make a value unique, and so close a new circle.
	for setApart(kept, apart) {
		kept = slices.DeleteFunc(kept, func(e *entry) bool { return apart[e] })
	}
	if len(apart) == 0 {
		return [][]*entry{kept}
	}
	rest := slices.DeleteFunc(slices.Clone(entries), func(e *entry) bool { return !apart[e] })
	return append([][]*entry{kept}, withoutCircles(rest)...)
}

// setApart marks an entry of each circle that it meets, and reports whether it met any.
func setApart(entries []*entry, apart map[*entry]bool) (met bool) {
	targets, links := references(entries), map[*entry]int{}
	for from, all := range targets {
		for _, to := range all {
			links[from]++
			links[to]++
		}
	}
	seen, open := map[*entry]bool{}, map[*entry]bool{}
	var visit func(*entry)
	visit = func(from *entry) {
		seen[from], open[from] = true, true
		for _, to := range targets[from] {
			switch {
			case apart[from] || apart[to]:
			case open[to] && links[to] < links[from]: // the one with fewer references to lose
				apart[to], met = true, true
			case open[to]:
				apart[from], met = true, true
			case !seen[to]:
				visit(to)
			}
		}
		open[from] = false
	}
	for _, e := range entries {
		if !seen[e] {
			visit(e)
		}
	}
	return met
}

// references follows Pulumi's rule: a text becomes a reference if it occurs once among the IDs and names of the others.
func references(entries []*entry) map[*entry][]*entry {
	owners := map[string][]*entry{}
	for _, e := range entries {
		for _, text := range append(textsIn(e.objectName), e.stateID) {
			owners[text] = append(owners[text], e)
		}
	}
	targets := map[*entry][]*entry{}
	for _, e := range entries {
		for _, text := range textsIn(property.New(e.inputs)) {
			if others := slices.DeleteFunc(slices.Clone(owners[text]), func(owner *entry) bool { return owner == e }); len(others) == 1 {
				targets[e] = append(targets[e], others[0])
			}
		}
	}
	return targets
}

func textsIn(v property.Value) (texts []string) {
	switch {
	case v.IsString():
		return []string{v.AsString()}
	case v.IsMap():
		for _, child := range v.AsMap().AllStable {
			texts = append(texts, textsIn(child)...)
		}
	case v.IsArray():
		for _, child := range v.AsArray().All {
			texts = append(texts, textsIn(child)...)
		}
	}
	return texts
}
