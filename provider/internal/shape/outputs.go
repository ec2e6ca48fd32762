package shape

import "github.com/pulumi/pulumi/sdk/v3/go/property"

// Seal readies outputs for Pulumi: what the schema promises is present, and credentials are secret.
func (f *Field) Seal(outputs property.Map) property.Map {
	return entries(outermostMarks(f.seal(property.New(outputs)), false))
}

// outermostMarks leaves no secret inside another. Pulumi's Node.js SDK takes only one mark off an output,
// and would show a program the second in place of the value.
func outermostMarks(v property.Value, inSecret bool) property.Value {
	inner := func(child property.Value) property.Value { return outermostMarks(child, inSecret || v.Secret()) }
	switch {
	case !v.HasSecrets():
		return v
	case v.IsMap():
		children := v.AsMap().AsMap()
		for key, child := range children {
			children[key] = inner(child)
		}
		v = property.WithGoValue(v, children)
	case v.IsArray():
		v = property.WithGoValue(v, mapSlice(elements(v), inner))
	}
	return v.WithSecret(v.Secret() && !inSecret)
}

func (f *Field) seal(v property.Value) property.Value {
	if v.IsNull() && f.Always() {
		v = f.zero()
	}
	switch {
	case v.IsNull():
		return v
	case f.Kind == Object && v.IsMap():
		sealed := members{}
		for _, child := range f.Fields {
			sealed.put(child.Name, child.seal(entry(v, child.Name)))
		}
		v = sealed.value().WithSecret(v.Secret())
	case f.Kind == List && v.IsArray():
		v = property.WithGoValue(v, mapSlice(elements(v), f.Elem.seal))
	}
	return v.WithSecret(v.Secret() || f.Secret)
}

// Predict returns the outputs that a create (with an empty state) or an update will have. What an update
// cannot change stays known, so that dependents plan nothing. The receiver describes the outputs.
func (f *Field) Predict(inputs *Field, state, old, next property.Map) property.Map {
	predicted := members{}
	for _, child := range f.Fields {
		was, before, after := state.Get(child.Name), old.Get(child.Name), next.Get(child.Name)
		input := inputs.Child(child.Name)
		switch {
		case child.Volatile && after.IsNull():
			predicted.put(child.Name, Unknown)
		case state.Len() > 0 && (input == nil || input.unchanged(before, after, was)):
			predicted.put(child.Name, firstSet(was, after))
		case !after.IsNull():
			predicted.put(child.Name, overlay(was, before, after))
		case !child.Default.IsNull():
			predicted.put(child.Name, child.Default)
		case input == nil || child.Computed:
			predicted.put(child.Name, Unknown)
		}
	}
	return f.Seal(predicted.value().AsMap())
}

// overlay applies a change of inputs to an old output, which may hold more than was declared.
func overlay(output, before, after property.Value) property.Value {
	if !output.IsMap() || !after.IsMap() {
		return after
	}
	overlaid := members{}
	for key, child := range output.AsMap().All {
		if entry(before, key).IsNull() {
			overlaid.put(key, child)
		}
	}
	for key, child := range after.AsMap().All {
		overlaid.put(key, overlay(entry(output, key), entry(before, key), child))
	}
	return overlaid.value().WithSecret(output.Secret() || after.Secret())
}
