package guarantees

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
	"github.com/stretchr/testify/require"
	kubejson "k8s.io/apimachinery/pkg/util/json"
	"pgregory.net/rapid"

	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// Few texts and keys, so that two draws have much in common, as two versions of a program do.
var (
	anyText = rapid.SampledFrom([]string{"web", "db", "", "true", "007", `a/b?c#d%e "f" 'g'`, "größe\n日本"})
	anyKey  = rapid.SampledFrom([]string{"team", "tier", "example.com/owner", "rancher.io/ours"})
)

// A program draws inputs that fit a shape.
type program struct {
	*rapid.T
	// choice says which of a set of `oneof` blocks is given. Another would be another object.
	choice int
}

func newProgram(t *rapid.T) program { return program{t, rapid.IntRange(0, 63).Draw(t, "choice")} }

func (p program) inputs(tree *shape.Field) property.Map {
	inputs, problems := tree.Check(p.object(tree).AsMap())
	require.Empty(p, problems, "the drawn inputs are valid")
	return inputs
}

func (p program) value(f *shape.Field) property.Value {
	switch f.Kind {
	case shape.Object:
		return p.object(f)
	case shape.List:
		return p.list(f)
	case shape.Map:
		return p.entries(func() property.Value { return p.value(f.Elem) })
	case shape.Any:
		return p.entries(func() property.Value { return p.json(2) })
	case shape.Bool:
		return property.New(rapid.Bool().Draw(p.T, f.Name))
	case shape.Int:
		return property.New(rapid.SampledFrom([]float64{1, 0, 90, 1 << 31}).Draw(p.T, f.Name))
	}
	if samples := slices.Concat(f.Enum, formats[f.Format].samples); len(samples) > 0 {
		return property.New(rapid.SampledFrom(samples).Draw(p.T, f.Name))
	}
	return property.New(anyText.Draw(p.T, f.Name))
}

func (p program) object(f *shape.Field) property.Value {
	choices := slices.DeleteFunc(slices.Clone(f.Fields), func(child *shape.Field) bool { return !child.OneOf })
	object := map[string]property.Value{}
	for _, child := range f.Fields {
		switch {
		case child.Retired != "" || child.OneOf && child != choices[p.choice%len(choices)]:
		case child.OneOf || !child.Optional || rapid.Bool().Draw(p.T, "sets "+child.Name):
			object[child.Name] = p.value(child)
			delete(object, child.Alias)
		}
	}
	return property.New(object)
}

func (p program) list(f *shape.Field) property.Value {
	longest := map[bool]int{true: 1, false: 3}[f.Single]
	order := rapid.Permutation([]int{0, 1, 2}).Draw(p.T, "keys")
	list := make([]property.Value, rapid.IntRange(0, longest).Draw(p.T, "length"))
	for i := range list {
		if list[i] = p.value(f.Elem); f.Key != "" {
			list[i] = property.New(list[i].AsMap().Set(f.Key, property.New(fmt.Sprint("key-", order[i]))))
		}
	}
	return property.New(list)
}

func (p program) entries(value func() property.Value) property.Value {
	entries := map[string]property.Value{}
	for _, key := range rapid.SliceOfN(anyKey, 0, 3).Draw(p.T, "keys") {
		entries[key] = value()
	}
	return property.New(entries)
}

func (p program) json(depth int) property.Value {
	kinds := []shape.Kind{shape.String, shape.Int, shape.Bool, shape.List, shape.Any}
	switch kind := rapid.SampledFrom(kinds[:3+depth]).Draw(p.T, "kind"); kind {
	case shape.List:
		return property.New([]property.Value{p.json(depth - 1)})
	case shape.Any:
		return p.entries(func() property.Value { return p.json(depth - 1) })
	default:
		return p.value(&shape.Field{Kind: kind})
	}
}

// stored is the object that a server which changes nothing would return for these inputs.
func stored(t require.TestingT, tree *shape.Field, inputs property.Map) map[string]any {
	object, err := tree.Encode(inputs)
	require.NoError(t, err)
	for _, block := range tree.Fields {
		if block.ForKind != "" && !inputs.Get(block.Name).IsNull() {
			object["kind"] = block.ForKind
		}
	}
	return overTheWire(object)
}

func merged(t require.TestingT, tree *shape.Field, live map[string]any, old, next property.Map) map[string]any {
	object, err := tree.Merge(live, old, next)
	require.NoError(t, err)
	return overTheWire(object)
}

func overTheWire(object map[string]any) (received map[string]any) {
	err := kubejson.Unmarshal(must(json.Marshal(object)), &received)
	return must(received, err)
}
