// Package shape turns a tagged Go struct into a tree of fields, and uses that tree to check, compare,
// encode and decode Pulumi values. It does no I/O. docs/architecture.md lists the tags.
package shape

import (
	"reflect"
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
)

// Kind is the type of a field's value.
type Kind int

// The kinds of field.
const (
	String Kind = iota
	Bool
	Int
	List
	Map
	Object
	// Any is free-form JSON.
	Any
)

// Field describes one property, or with an empty name a struct or the elements of a list or map.
type Field struct {
	Name   string
	Kind   Kind
	Fields []*Field // of an Object
	Elem   *Field   // of a List or Map

	// Wire is the path in Rancher's JSON from the enclosing object. It is empty for a block whose
	// fields lie directly in that object.
	Wire []string

	Optional  bool
	Secret    bool
	Replace   bool // a change makes a new object
	Local     bool // never on the wire
	WriteOnly bool // sent, but never read back
	Computed  bool // optional as an input, always present as an output
	Volatile  bool // an output that any update may change
	AutoName  bool // generated from the resource's name when unset
	Metadata  bool // labels or annotations, which Rancher writes to as well
	OneOf     bool // one of a set of blocks, of which exactly one is given
	Unordered bool // a list of scalars whose order means nothing
	Single    bool // a list of at most one, which is a bare object on the wire
	KeepEmpty bool // an empty text or block means something of its own
	NonEmpty  bool // an empty text is refused
	OmitZero  bool // a number whose zero counts as unset
	Request   bool // a block that starts an operation once, and is no setting

	Key        string // the property that identifies an element of this list
	ByKey      bool   // the list is a map from Key on the wire
	ByKeyValue string // the one wire field that such a map's values hold, if they are not objects
	Alias      string // the sibling that this field is another spelling of
	ForKind    string // the Kubernetes kind that this block belongs to

	Format     string // the codec that says what a scalar means, such as "yaml"
	Default    property.Value
	Enum       []string
	Since      string // the first Rancher version that has it
	Deprecated string
	Retired    string // why it can no longer be set
	Implied    string // what Rancher fills in by itself, where ${name} stands for a sibling

	// Owner and GoName locate the declaration, and so its doc comment.
	Owner  reflect.Type
	GoName string

	codecs []codec
	index  []int
}

// Child returns the field of an object with this name, or nil.
func (f *Field) Child(name string) *Field {
	if i := slices.IndexFunc(f.Fields, func(c *Field) bool { return c.Name == name }); i >= 0 {
		return f.Fields[i]
	}
	return nil
}

// Always reports whether the field is always present in outputs.
func (f *Field) Always() bool { return !f.Optional || f.Computed }

// MapAt reports whether the wire path leads to free keys rather than to an object with fixed fields.
func (f *Field) MapAt(path []string) bool {
	if len(path) == 0 {
		return f.Kind == Map || f.Kind == Any || f.ByKey || f.isDocument()
	}
	if f.Single {
		return f.Elem.MapAt(path)
	}
	return slices.ContainsFunc(f.Fields, func(c *Field) bool {
		n := len(c.Wire)
		return !c.Local && n <= len(path) && slices.Equal(c.Wire, path[:n]) && c.MapAt(path[n:])
	})
}

// Visit calls visit for every value that is set in v, parents first.
func (f *Field) Visit(v property.Map, visit func(f *Field, path property.Path, v property.Value)) {
	f.visit(property.Path{}, property.New(v), visit)
}

func (f *Field) visit(path property.Path, v property.Value, visit func(*Field, property.Path, property.Value)) {
	if v.IsNull() {
		return
	}
	visit(f, path, v)
	for _, child := range f.Fields {
		child.visit(path.AppendKey(child.Name), entry(v, child.Name), visit)
	}
	if f.Kind == List {
		for i, element := range elements(v) {
			f.Elem.visit(path.AppendIndex(i), element, visit)
		}
	}
}

func (f *Field) isScalar() bool { return f.Kind == String || f.Kind == Bool || f.Kind == Int }

func (f *Field) isInline() bool { return len(f.Wire) == 0 && f.Name != "" }

// isDocument reports whether the field is YAML or JSON text that is an object on the wire.
func (f *Field) isDocument() bool { return len(f.codecs) > 0 && f.codecs[0].document }

// zero is what Rancher means when it leaves the field out.
func (f *Field) zero() property.Value {
	switch f.Kind {
	case String:
		return property.New("")
	case Bool:
		return property.New(false)
	case Int:
		return property.New(0.0)
	case List:
		return property.New(property.Array{})
	case Map:
		return property.New(property.Map{})
	default:
		return property.Value{}
	}
}

// unset is what the field amounts to when a program leaves it out.
func (f *Field) unset() property.Value { return firstSet(f.Default, f.zero()) }

// DefaultText spells the default, and is empty if there is none.
func (f *Field) DefaultText() string {
	text, _ := scalarText(f.Default)
	return text
}
