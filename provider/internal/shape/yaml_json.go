package shape

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// A jsonWriter spells nodes as JSON with sorted keys, and with the values that Helm and Kubernetes read through
// sigs.k8s.io/yaml. That library gives no lines, and refuses a text that is mostly aliases. Node.Decode refuses a
// repeated key, and takes quadratic time to look for one.
type jsonWriter struct {
	bytes.Buffer
	scalars  *json.Encoder
	rounds   bool
	warnings []yamlWarning
}

func newJSONWriter(source yamlSource) *jsonWriter {
	w := &jsonWriter{rounds: !source.stream}
	w.scalars = json.NewEncoder(w)
	w.scalars.SetEscapeHTML(false)
	return w
}

func (w *jsonWriter) reading() reading {
	slices.SortStableFunc(w.warnings, func(a, b yamlWarning) int { return cmp.Compare(a.line, b.line) })
	return reading{json: w.String(), warnings: w.warnings}
}

func (w *jsonWriter) document(root *yaml.Node) error {
	defer w.WriteByte('\n')
	return w.value("", root)
}

// value writes a node that has passed the limits. Key is the nearest one above it.
func (w *jsonWriter) value(key string, node *yaml.Node) error {
	switch node = aliased(node); node.Kind {
	case yaml.MappingNode:
		return w.mapping(node)
	case yaml.SequenceNode:
		w.WriteByte('[')
		for _, item := range node.Content {
			if err := w.value(key, item); err != nil {
				return err
			}
			w.WriteByte(',')
		}
		w.end(']')
		return nil
	}
	value, err := scalarOf(node)
	if rounded, changes := roundedInteger(node, value); w.rounds && changes {
		value = rounded
		w.warn(yamlWarning{line: lineOf(node), key: key, becomes: rounded})
	}
	if err != nil || w.scalar(value) != nil {
		return faultAt(node, unreadable)
	}
	return nil
}

func (w *jsonWriter) scalar(value any) error {
	if err := w.scalars.Encode(value); err != nil {
		return err
	}
	w.Truncate(w.Len() - 1) // the encoder's newline
	return nil
}

// end closes a list or an object, in place of its last comma.
func (w *jsonWriter) end(bracket byte) {
	if w.Bytes()[w.Len()-1] == ',' {
		w.Truncate(w.Len() - 1)
	}
	w.WriteByte(bracket)
}

// A yamlEntry is a key and its value. In is the mapping that has them, which may be a merged one.
type yamlEntry struct {
	name           string
	key, value, in *yaml.Node
}

// mapping keeps the last of equal keys, as Helm does, whether it was typed or merged.
func (w *jsonWriter) mapping(node *yaml.Node) error {
	all, err := appendEntries(make([]yamlEntry, 0, len(node.Content)/2), node)
	if err != nil {
		return err
	}
	slices.SortStableFunc(all, func(a, b yamlEntry) int { return strings.Compare(a.name, b.name) })
	w.WriteByte('{')
	for i, e := range all {
		if i+1 < len(all) && all[i+1].name == e.name {
			if next := all[i+1]; next.in == e.in && next.key != e.key {
				w.warn(yamlWarning{line: lineOf(next.key), key: e.name, repeats: lineOf(e.key)})
			}
			continue
		}
		if e.key.Style == 0 && strings.HasPrefix(e.name, noBreakSpace) {
			w.warn(yamlWarning{line: lineOf(e.key)})
		}
		_ = w.scalar(e.name) // a string always marshals
		w.WriteByte(':')
		if err := w.value(e.name, e.value); err != nil {
			return err
		}
		w.WriteByte(',')
	}
	w.end('}')
	return nil
}

// appendEntries lists the entries of a mapping, with those that it merges, so that each overrides the ones before.
func appendEntries(all []yamlEntry, mapping *yaml.Node) (_ []yamlEntry, err error) {
	for pair := range slices.Chunk(mapping.Content, 2) {
		key, value := pair[0], pair[1]
		if !isMerge(key) {
			name, err := nameOf(aliased(key))
			if err != nil {
				return nil, err
			}
			all = append(all, yamlEntry{name, key, value, mapping})
			continue
		}
		sources := pair[1:]
		if value.Kind == yaml.SequenceNode {
			sources = value.Content
		}
		for _, source := range slices.Backward(sources) {
			if aliased(source).Kind != yaml.MappingNode {
				return nil, faultAt(source, "<< takes a mapping, or a list of mappings")
			}
			if all, err = appendEntries(all, aliased(source)); err != nil {
				return nil, err
			}
		}
	}
	return all, nil
}

func aliased(node *yaml.Node) *yaml.Node { return cmp.Or(node.Alias, node) }

const unreadable = "a key, tag or number that Kubernetes cannot read"

func nameOf(key *yaml.Node) (string, error) {
	value, err := scalarOf(key)
	switch value := value.(type) {
	case string:
		return value, nil
	case float64:
		return fmt.Sprint(float32(value)), nil
	}
	if err != nil || value == nil {
		return "", faultAt(key, unreadable)
	}
	return fmt.Sprint(value), nil
}

// booleans are those of YAML 1.1, which Helm and Kubernetes read. The library takes most of them for text.
var booleans = map[string]bool{
	"y": true, "Y": true, "yes": true, "Yes": true, "YES": true, "on": true, "On": true, "ON": true, "true": true,
	"n": false, "N": false, "no": false, "No": false, "NO": false, "off": false, "Off": false, "OFF": false, "false": false,
}

// scalarOf is nil for a list or a mapping. Its error quotes the value.
func scalarOf(node *yaml.Node) (any, error) {
	truth, isBoolean := booleans[node.Value]
	switch {
	case node.Kind != yaml.ScalarNode:
		return nil, nil
	case isBoolean && (node.Style == 0 || node.Tag == "!!bool"):
		return truth, nil
	case node.Tag == "!!str" || node.Tag == "!!timestamp":
		return node.Value, nil
	}
	var value any
	err := node.Decode(&value)
	return value, err
}
