package shape

import (
	"reflect"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
)

// ToStruct returns a typed view of v. What is unset reads as its default, and what is unknown or of the
// wrong type as the zero value.
func ToStruct[T any](v property.Map) T {
	var view T
	Of[T]().Fill(&view, v)
	return view
}

// Fill is ToStruct into a pointer to the struct that the tree was built from.
func (f *Field) Fill(view any, v property.Map) {
	target := reflect.ValueOf(view).Elem()
	target.SetZero()
	f.fill(target, property.New(v))
}

// FromWire returns a typed view of a Rancher object.
func FromWire[T any](object map[string]any) T { return ToStruct[T](Of[T]().Decode(object)) }

// FromStruct returns the properties of a struct. Nil pointers, slices and maps are unset.
func FromStruct[T any](view T) property.Map { return Of[T]().Read(view) }

// Read is FromStruct for the struct that the tree was built from, or a pointer to it.
func (f *Field) Read(view any) property.Map { return entries(f.read(reflect.ValueOf(view))) }

// ReadIn returns the field's own value in its parent's struct, or in a pointer to that.
func (f *Field) ReadIn(parent any) property.Value {
	return f.read(reflect.Indirect(reflect.ValueOf(parent)).FieldByIndex(f.index))
}

// Chosen returns the `oneof` block that is set in a struct, or an empty field if none is.
func Chosen[T any](view T) *Field {
	for _, child := range Of[T]().Fields {
		if child.OneOf && !reflect.ValueOf(view).FieldByIndex(child.index).IsZero() {
			return child
		}
	}
	return &Field{}
}

func (f *Field) fill(target reflect.Value, v property.Value) {
	if v = firstSet(v, f.Default); v.IsNull() || v.IsComputed() {
		return
	}
	if target.Kind() == reflect.Pointer {
		target.Set(reflect.New(target.Type().Elem()))
		target = target.Elem()
	}
	switch f.Kind {
	case Object:
		for _, child := range f.Fields {
			child.fill(target.FieldByIndex(child.index), entry(v, child.Name))
		}
	case List:
		list := elements(v)
		target.Set(reflect.MakeSlice(target.Type(), len(list), len(list)))
		for i, item := range list {
			f.Elem.fill(target.Index(i), item)
		}
	case Map:
		target.Set(reflect.MakeMap(target.Type()))
		for key, child := range entries(v).All {
			item := reflect.New(target.Type().Elem()).Elem()
			f.Elem.fill(item, child)
			target.SetMapIndex(reflect.ValueOf(key), item)
		}
	case Any:
		target.Set(reflect.ValueOf(objectCopy(toJSON(v))).Convert(target.Type()))
	default:
		if scalar, ok := f.coerce(v); ok {
			target.Set(reflect.ValueOf(toJSON(scalar)).Convert(target.Type()))
		}
	}
}

func (f *Field) read(source reflect.Value) property.Value {
	if kind := source.Kind(); (kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map) && source.IsNil() {
		return property.Value{}
	}
	source = reflect.Indirect(source)
	read := members{}
	switch f.Kind {
	case String:
		return property.New(source.String())
	case Bool:
		return property.New(source.Bool())
	case Int:
		return property.New(float64(source.Int()))
	case Any:
		return fromJSON(source.Convert(reflect.TypeFor[map[string]any]()).Interface())
	case List:
		list := make([]property.Value, source.Len())
		for i := range list {
			list[i] = f.Elem.read(source.Index(i))
		}
		return property.New(list)
	case Map:
		for key, item := range source.Seq2() {
			read.put(key.String(), f.Elem.read(item))
		}
	case Object:
		for _, child := range f.Fields {
			read.put(child.Name, child.read(source.FieldByIndex(child.index)))
		}
	}
	return read.value()
}
