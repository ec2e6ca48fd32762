package shape

import (
	"strings"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
)

// Untrimmed gives back to live texts the surrounding whitespace that they were declared with, and that
// Norman strips from every string: the final newline of a file, most often.
func Untrimmed(declared, live property.Map) property.Map {
	return entries(untrimmed(property.New(declared), property.New(live)))
}

func untrimmed(declared, live property.Value) property.Value {
	switch {
	case declared.IsString() && live.IsString() && strings.TrimSpace(declared.AsString()) == live.AsString():
		return property.New(declared.AsString())
	case declared.IsMap() && live.IsMap():
		restored := live.AsMap().AsMap()
		for key, child := range restored {
			restored[key] = untrimmed(entry(declared, key), child)
		}
		return property.New(restored)
	case declared.IsArray() && live.IsArray():
		wanted, restored := elements(declared), elements(live)
		for i, item := range restored {
			restored[i] = untrimmed(element(wanted, i), item)
		}
		return property.New(property.NewArray(restored))
	}
	return live
}
