package shape

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
)

var trees sync.Map // reflect.Type to *Field

// Of returns the field tree of the struct T.
func Of[T any]() *Field { return OfType(reflect.TypeFor[T]()) }

// OfType returns the field tree of a struct type, built on first use. A wrong tag is a programming
// error, and panics.
func OfType(t reflect.Type) *Field {
	if tree, ok := trees.Load(t); ok {
		return tree.(*Field)
	}
	tree, _ := trees.LoadOrStore(t, fromType(t))
	return tree.(*Field)
}

func fromType(t reflect.Type) *Field {
	switch t.Kind() {
	case reflect.Pointer:
		return fromType(t.Elem())
	case reflect.String:
		return &Field{Kind: String}
	case reflect.Bool:
		return &Field{Kind: Bool}
	case reflect.Int, reflect.Int64:
		return &Field{Kind: Int}
	case reflect.Slice:
		return &Field{Kind: List, Elem: fromType(t.Elem())}
	case reflect.Map:
		if t.Elem().Kind() == reflect.Interface {
			return &Field{Kind: Any}
		}
		return &Field{Kind: Map, Elem: fromType(t.Elem())}
	case reflect.Struct:
		return &Field{Kind: Object, Fields: fieldsOf(t), Owner: t}
	default:
		panic(fmt.Sprintf("shape: %s cannot be a property", t))
	}
}

// fieldsOf lists a struct's properties. As in Go, a field hides one of the same name that is embedded.
func fieldsOf(t reflect.Type) []*Field {
	own := &Field{}
	var embedded []*Field
	for i := range t.NumField() {
		member := t.Field(i)
		if member.Anonymous {
			embedded = append(embedded, promote(member)...)
		} else if member.Tag.Get("pulumi") != "" {
			own.Fields = append(own.Fields, fromMember(t, member))
		}
	}
	embedded = slices.DeleteFunc(embedded, func(f *Field) bool { return own.Child(f.Name) != nil })
	return append(embedded, own.Fields...)
}

// promote lifts the fields of an embedded struct, whose wire tag prefixes their paths.
func promote(member reflect.StructField) []*Field {
	fields, prefix := fieldsOf(member.Type), member.Tag.Get("wire")
	for _, f := range fields {
		f.index = slices.Concat(member.Index, f.index)
		if prefix == "-" {
			f.Local = true
		} else {
			f.Wire = slices.Concat(wirePath(prefix), f.Wire)
		}
	}
	return fields
}

func fromMember(owner reflect.Type, member reflect.StructField) *Field {
	f, tag := fromType(member.Type), member.Tag
	f.Owner, f.GoName, f.index = owner, member.Name, member.Index

	name, options := splitTag(tag.Get("pulumi"))
	path, wireOptions := splitTag(tag.Get("wire"))
	f.Name, f.Wire, f.Local = name, wirePath(path), path == "-"
	if path == "" {
		f.Wire = []string{name}
	}
	for _, option := range slices.Concat(options, splitList(tag.Get("provider")), wireOptions) {
		if !f.setOption(option) {
			panic(fmt.Sprintf("shape: %s.%s has the unknown option %q", owner, member.Name, option))
		}
	}

	f.Since, f.Deprecated, f.Retired, f.ForKind = tag.Get("since"), tag.Get("deprecated"), tag.Get("retired"), tag.Get("kind")
	f.Implied = tag.Get("implied")
	f.leaf().Enum = splitList(tag.Get("enum"))
	if text, ok := tag.Lookup("default"); ok {
		if f.Default, ok = f.coerce(property.New(text)); !ok {
			panic(fmt.Sprintf("shape: %s.%s cannot default to %q", owner, member.Name, text))
		}
	}
	return f
}

func (f *Field) setOption(option string) bool {
	name, value, _ := strings.Cut(option, "=")
	flags := map[string]*bool{
		"optional": &f.Optional, "secret": &f.Secret, "replaceOnChanges": &f.Replace,
		"writeonly": &f.WriteOnly, "computed": &f.Computed, "volatile": &f.Volatile, "autoname": &f.AutoName,
		"metadata": &f.Metadata, "oneof": &f.OneOf, "unordered": &f.Unordered, "single": &f.Single,
		"keepempty": &f.leaf().KeepEmpty, "nonempty": &f.leaf().NonEmpty, "omitzero": &f.OmitZero, "request": &f.Request,
	}
	c, isCodec := codecs[name]
	switch {
	case flags[name] != nil:
		*flags[name] = true
		f.Computed = f.Computed || f.AutoName
	case isCodec:
		leaf := f.leaf()
		leaf.codecs, leaf.Format = append(leaf.codecs, c), cmp.Or(leaf.Format, name)
	case name == "key":
		f.Key = value
	case name == "bykey":
		f.ByKey, f.ByKeyValue = true, value
	case name == "alias":
		f.Alias = value
	default:
		return false
	}
	return true
}

// leaf is the field that codecs and enums apply to: the elements, in a list or map.
func (f *Field) leaf() *Field {
	if f.Elem != nil {
		return f.Elem.leaf()
	}
	return f
}

// wirePath splits `a.b[c.d/e]` into its keys. "." is the empty path.
func wirePath(text string) []string {
	dotted, bracketed, hasBracket := strings.Cut(text, "[")
	path := strings.FieldsFunc(dotted, func(r rune) bool { return r == '.' })
	if hasBracket {
		path = append(path, strings.TrimSuffix(bracketed, "]"))
	}
	return path
}

func splitTag(tag string) (first string, options []string) {
	first, rest, _ := strings.Cut(tag, ",")
	return first, splitList(rest)
}

func splitList(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' })
}
