package core

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/fields"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// Accept returns the part of a body that Norman takes. It drops unknown and unwritable fields, and on creation fills in defaults.
func Accept(schema string, body tree.Object, creating bool) (tree.Object, error) {
	in := object{}
	for _, f := range fields.Of(schema) {
		value, sent := body[f.Name]
		if f.ReadOnly || f.Fixed && !creating {
			continue
		}
		if creating && (value == nil || value == "") && f.Default != nil {
			value, sent = f.Default, true
		}
		if creating && f.Required && value == nil {
			return nil, BadField("MissingRequired", f.Name, "")
		}
		if !sent || value == nil && (creating || f.Type == "bool") {
			continue
		}
		if text := tree.AsString(value); text != "" && f.Options != nil && !slices.Contains(f.Options, text) {
			return nil, BadField("InvalidOption", f.Name, "")
		}
		var err error
		if in[f.Name], err = convert(f.Name, f.Type, value, creating); err != nil {
			return nil, err
		}
	}
	return in, nil
}

// convert coerces a value to a field's type, as leniently as Norman does.
func convert(field, typ string, value any, creating bool) (_ any, err error) {
	list, isList := value.([]any)
	text, isText := value.(string)
	switch {
	case value == nil || typ == "any":
		return value, nil
	case strings.HasPrefix(typ, "[]") && isList:
		list = slices.Clone(list)
		for i := 0; i < len(list) && err == nil; i++ {
			list[i], err = convert(field, typ[2:], list[i], creating)
		}
		return list, err
	case strings.HasPrefix(typ, "{}") && tree.AsObject(value) != nil:
		entries := object{}
		for key, item := range tree.AsObject(value) {
			if entries[key], err = convert(field, typ[2:], item, creating); err != nil {
				return nil, err
			}
		}
		return entries, nil
	case fields.Of(typ) != nil && tree.AsObject(value) != nil:
		return Accept(typ, tree.AsObject(value), creating)
	case typ == "bool":
		return value == true || text == "true", nil
	case typ == "int":
		if n, err := strconv.ParseFloat(strings.Trim(tree.ToJSON(value), `"`), 64); err == nil {
			return n, nil
		}
	case (typ == "string" || typ == "ref") && isText:
		return strings.TrimSpace(text), nil
	case typ == "string" || typ == "ref":
		return tree.ToJSON(value), nil
	}
	return nil, BadField("InvalidFormat", field, "")
}

// path returns where a field lives in the Kubernetes object.
func (t *NormanType) path(f fields.Field) string {
	if path, special := t.Paths[f.Name]; special {
		return path
	}
	switch {
	case f.Name == "name":
		return "metadata.name"
	case f.Name == "status":
		return "status"
	case f.Name == "namespaceId":
		return ""
	case f.ReadOnly && t.Root != "":
		return "status." + f.Name
	}
	return t.Root + f.Name
}

// transcribe copies accepted input into the Kubernetes object.
func (c *Call) transcribe(t *NormanType, in object, w *Write) error {
	replace := c.Query.Get("_replace") == "true"
	for _, f := range fields.Of(t.Name) {
		value, sent := in[f.Name]
		switch path := t.path(f); {
		case path == "" || !sent:
		case replace:
			tree.Set(w.Obj, path, value)
		default:
			tree.Set(w.Obj, path, MergeField(f.Type, tree.Get(w.Obj, path), value))
		}
	}
	if t.Write != nil {
		return t.Write(c, in, w)
	}
	return nil
}

// MergeField merges typed objects at every depth, and replaces all else.
func MergeField(typ string, old, value any) any {
	if fields.Of(typ) == nil || value == nil {
		return value
	}
	merged := object{}
	maps.Copy(merged, tree.AsObject(old))
	for key, item := range tree.AsObject(value) {
		f, _ := fields.Find(typ, key)
		if merged[key] = MergeField(f.Type, merged[key], item); item == nil {
			delete(merged, key)
		}
	}
	return merged
}

// mergeMetadata replaces labels or annotations, but for the keys that Norman protects.
func mergeMetadata(o object, which string, sent object) {
	if sent == nil {
		return
	}
	stored := tree.Branch(o, "metadata."+which)
	maps.DeleteFunc(stored, func(key string, _ any) bool { return !strings.Contains(key, "cattle.io/") })
	for key, value := range sent {
		if !strings.Contains(key, "cattle.io/") || strings.HasPrefix(key, "field.cattle.io/") {
			stored[key] = strings.TrimSpace(tree.AsString(value))
		}
	}
}
