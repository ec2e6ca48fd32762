package shape

import (
	"reflect"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
)

// Project returns the live values of the declared paths, so that drift appears as changed inputs.
// A value that means the same keeps its declared spelling, and every secret mark stays.
func (f *Field) Project(declared, live property.Map) property.Map {
	return entries(projection{}.project(f, property.New(declared), property.New(live)))
}

// Outputs is Project with the undeclared live values as well.
func (f *Field) Outputs(declared, live property.Map) property.Map {
	return entries(projection{undeclared: true}.project(f, property.New(declared), property.New(live)))
}

// satisfies reports whether live holds everything that is declared.
func (f *Field) satisfies(declared, live property.Value) bool {
	return f.same(declared, projection{}.project(f, declared, live))
}

type projection struct{ undeclared bool }

func (p projection) project(f *Field, declared, live property.Value) property.Value {
	switch {
	case declared.IsNull() && p.undeclared && f.Alias == "":
		return live
	case declared.IsNull() || declared.IsComputed() || f.Local || f.WriteOnly || f.Request && !p.undeclared:
		return declared
	}
	projected := p.projectKind(f, declared, live)
	return projected.WithSecret(declared.Secret() && !projected.IsNull())
}

func (p projection) projectKind(f *Field, declared, live property.Value) property.Value {
	switch f.Kind {
	case Object:
		return p.projectObject(f, declared, live)
	case List:
		return p.projectList(f, declared, elements(live))
	case Map:
		projected := members{}
		for key, child := range entries(live).All {
			projected.put(key, p.project(f.Elem, entry(declared, key), child))
		}
		return projected.value()
	case Any:
		// Another spelling of YAML text is compared whole, as that text is.
		return projectJSON(declared, firstSet(live, members{}.value()), p.undeclared || f.Alias != "")
	default:
		if f.sameScalar(declared, live) {
			return declared
		}
		return firstSet(live, f.zero())
	}
}

func (p projection) projectObject(f *Field, declared, live property.Value) property.Value {
	projected := members{}
	for _, child := range f.Fields {
		projected.put(child.Name, p.project(child, entry(declared, child.Name), entry(live, child.Name)))
	}
	for _, child := range f.Fields {
		if child.Alias != "" && !entry(declared, child.Name).IsNull() {
			delete(projected, child.Alias) // it would repeat the value without its secret marks
		}
	}
	if live.IsNull() && !f.OneOf && (f.KeepEmpty || !f.same(declared, projected.value())) {
		return property.Value{}
	}
	return projected.value()
}

func (p projection) projectList(f *Field, declared property.Value, live []property.Value) property.Value {
	wanted := elements(declared)
	if f.Elem.isScalar() {
		if f.sameScalars(wanted, live) {
			return declared
		}
		return property.New(mapSlice(live, func(v property.Value) property.Value { return v.WithSecret(declared.HasSecrets()) }))
	}
	projected, pairs := []property.Value{}, f.pair(wanted, live)
	for i, j := range pairs {
		if j < 0 && !f.Single {
			continue
		}
		if item := p.project(f.Elem, wanted[i], element(live, j)); !item.IsNull() {
			projected = append(projected, item)
		}
	}
	// A declared list is the program's, so an element that someone added is drift.
	for _, j := range unpaired(pairs, len(live)) {
		if p.undeclared {
			projected = append(projected, live[j])
		} else {
			projected = append(projected, f.Elem.significant(live[j]))
		}
	}
	return property.New(projected)
}

// projectJSON projects free-form JSON, with or without the keys that only the live value has.
func projectJSON(declared, live property.Value, undeclared bool) property.Value {
	switch {
	case declared.IsMap() && live.IsMap():
		projected := map[string]property.Value{}
		for key, child := range live.AsMap().All {
			if wanted, isDeclared := declared.AsMap().GetOk(key); isDeclared {
				projected[key] = projectJSON(wanted, child, undeclared)
			} else if undeclared {
				projected[key] = child
			}
		}
		for key, wanted := range declared.AsMap().All {
			if _, isLive := projected[key]; !isLive && !undeclared && isEmptyJSON(toJSON(wanted)) {
				projected[key] = wanted // Kubernetes leaves zero values out
			}
		}
		return property.WithGoValue(declared, projected)
	case declared.IsArray() && live.IsArray() && declared.AsArray().Len() == live.AsArray().Len():
		projected := elements(declared)
		for i, child := range live.AsArray().All {
			projected[i] = projectJSON(projected[i], child, undeclared)
		}
		return property.WithGoValue(declared, property.NewArray(projected))
	}
	return live.WithSecret(declared.HasSecrets())
}

func isEmptyJSON(wire any) bool {
	v := reflect.ValueOf(wire)
	return wire == nil || v.IsZero() || (v.Kind() == reflect.Map || v.Kind() == reflect.Slice) && v.Len() == 0
}
