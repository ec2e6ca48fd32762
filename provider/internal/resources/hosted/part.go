package hosted

import (
	"fmt"
	"slices"
	"strings"

	"github.com/blang/semver"
	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// A part is a cloud's block, or anything in it, in a program's terms. Unlike a struct, it tells unset and unknown from zero.
type part struct{ property.Value }

// at follows a path such as "config.imageType" or "launchTemplates[0].id". All within an unknown part is unknown.
func (p part) at(path string) part {
	for key := range strings.SplitSeq(path, ".") {
		name, isFirst := strings.CutSuffix(key, "[0]")
		if p.IsComputed() {
			return p
		}
		if !p.IsMap() {
			return part{}
		}
		if p = (part{p.AsMap().Get(name)}); isFirst && !p.IsComputed() {
			p = append(p.items(), part{})[0]
		}
	}
	return p
}

func (p part) items() (items []part) {
	if p.IsArray() {
		for _, item := range p.AsArray().All {
			items = append(items, part{item})
		}
	}
	return items
}

// named returns the pool of that name in a list of pools.
func (p part) named(name string) part {
	for _, pool := range p.items() {
		if pool.at("name").text() == name {
			return pool
		}
	}
	return part{}
}

func (p part) or(other part) part {
	if p.IsNull() {
		return other
	}
	return p
}

func (p part) isOn() bool { return p.IsBool() && p.AsBool() }

func (p part) number() int {
	if !p.IsNumber() {
		return 0
	}
	return int(p.AsNumber())
}

// text spells a value so that equal ones read the same. What is unset, zero or empty reads as "".
func (p part) text() string {
	var texts []string
	switch {
	case p.IsString():
		return p.AsString()
	case p.isOn():
		return "true"
	case p.number() != 0:
		return fmt.Sprint(p.number())
	case p.IsArray():
		for _, item := range p.items() {
			texts = append(texts, item.text())
		}
	case p.IsMap():
		for key, value := range p.AsMap().All {
			if text := (part{value}).text(); text != "" {
				texts = append(texts, key+"="+text)
			}
		}
	}
	slices.Sort(texts)
	return strings.Join(texts, ", ")
}

// lacks returns the items of another list that this one does not have.
func (p part) lacks(other part) (missing []string) {
	for _, item := range other.items() {
		if !slices.ContainsFunc(p.items(), func(own part) bool { return own.text() == item.text() }) {
			missing = append(missing, item.text())
		}
	}
	return missing
}

// compareVersions orders two releases. It is zero if either is no version.
func compareVersions(a, b string) int {
	first, errA := semver.ParseTolerant(a)
	second, errB := semver.ParseTolerant(b)
	if errA != nil || errB != nil {
		return 0
	}
	return first.Compare(second)
}

// isSpelling reports whether a cloud's value is its way to write the declared one: in another case, or as
// the range that it picked for a size such as "/14".
func isSpelling(actual, declared string) bool {
	return strings.EqualFold(actual, declared) || strings.HasPrefix(declared, "/") && strings.HasSuffix(actual, declared)
}

func (c cloud) field() *shape.Field { return shape.Of[Clouds]().Child(c.property) }

func (c cloud) poolField() *shape.Field { return c.field().Child(c.pools).Elem }

// decode returns a block of Rancher's as a part.
func (c cloud) decode(block rancher.Object) part {
	if block == nil {
		return part{}
	}
	return part{shape.Of[Clouds]().Decode(map[string]any{c.wire: map[string]any(block)}).Get(c.property)}
}

// locate returns the field at a program's path, and its path on the wire. It stops at a list.
func locate(within *shape.Field, path string) (*shape.Field, []string) {
	var wire []string
	for key := range strings.SplitSeq(path, ".") {
		within = within.Child(strings.TrimSuffix(key, "[0]"))
		if wire = append(wire, within.Wire...); within.Kind == shape.List {
			break
		}
	}
	return within, wire
}
