package compat

import (
	"cmp"
	"strings"
)

// normanType is a schema of Rancher's own API.
type normanType struct {
	PluralName                         string
	ResourceFields                     map[string]normanField
	ResourceActions, CollectionActions map[string]struct{ Input string }
}

type normanField struct {
	Type                     string
	Create, Update, Required bool
	Options                  []any
	Default                  any
}

// normanRequest describes the body of a write to a collection or to one of its objects.
func (s server) normanRequest(collection, action string, creating bool) *jsonSchema {
	for id, described := range s.norman {
		if !strings.EqualFold(described.PluralName, collection) {
			continue
		}
		if action == "" {
			return s.openAPI(id, creating)
		}
		input, onObject := described.ResourceActions[action]
		if other, onCollection := described.CollectionActions[action]; onObject || onCollection {
			return s.openAPI(cmp.Or(input.Input, other.Input), false)
		}
	}
	return nil
}

// openAPI spells a Norman type as a CRD would. An update may repeat what it cannot change.
func (s server) openAPI(name string, creating bool) *jsonSchema {
	container, element, _ := strings.Cut(strings.TrimSuffix(name, "]"), "[")
	described, isObject := s.norman[name]
	switch {
	case container == "array":
		return &jsonSchema{Type: "array", Items: s.openAPI(element, creating)}
	case container == "map":
		return &jsonSchema{Type: "object", AdditionalProperties: s.openAPI(element, creating)}
	case name == "" || name == "json" || name == "intOrString":
		return &jsonSchema{}
	case name == "int" || name == "boolean":
		return &jsonSchema{Type: strings.Replace(name, "int", "integer", 1)}
	case !isObject:
		return &jsonSchema{Type: "string"}
	}
	// Norman adds these to what it shows, and takes them back.
	object := &jsonSchema{Type: "object", Properties: map[string]*jsonSchema{}}
	for _, key := range []string{"type", "id", "baseType", "createdTS"} {
		object.Properties[key] = &jsonSchema{serversOwn: true}
	}
	for key, field := range described.ResourceFields {
		property := s.openAPI(field.Type, creating)
		property.Enum, property.Default, property.readOnly = field.Options, field.Default, creating && !field.Create
		property.serversOwn = !field.Create && !field.Update
		if object.Properties[key] = property; field.Required && field.Create {
			object.Required = append(object.Required, key)
		}
	}
	return object
}
