package shape

import (
	"errors"
	"fmt"
	"io"
	"strings"

	yamlv2 "go.yaml.in/yaml/v2"
	yamlv3 "go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"
)

// Limits on YAML. Kubernetes stores no object above 1.5 MiB, so real documents stay well below them.
const (
	MaxYAMLBytes = 4 << 20
	MaxYAMLDepth = 100
	// MaxYAMLExpansion bounds the size that a document has once its aliases are written out.
	MaxYAMLExpansion = 4 * MaxYAMLBytes
)

// ParseYAML reads one YAML or JSON mapping as Kubernetes and Helm do. Empty text is an empty mapping.
// Errors give a line and never a value, which may be secret.
func ParseYAML(text string) (map[string]any, error) {
	documents, err := parseDocuments(text)
	switch {
	case err != nil:
		return nil, err
	case len(documents) == 0:
		return map[string]any{}, nil
	case len(documents) > 1:
		return nil, faultAt(documents[1].line, "a second document starts here, but only one is allowed")
	}
	mapping, isMapping := documents[0].value.(map[string]any)
	if !isMapping {
		return nil, faultAt(documents[0].line, "expected a mapping of keys to values")
	}
	return mapping, nil
}

// yamlStream is the meaning of a text that may hold several documents.
func yamlStream(text string) (any, error) {
	documents, err := parseDocuments(text)
	if len(documents) == 0 {
		return nil, err
	}
	return mapSlice(documents, func(d document) any { return d.value }), nil
}

// cleanYAML also drops the indent before the closing quote of a program's string, where YAML allows no tab.
func cleanYAML(text string) string {
	text = cleanText(text)
	if trimmed := strings.TrimRight(text, " \t"); strings.HasSuffix(trimmed, "\n") {
		return trimmed
	}
	return text
}

type document struct {
	line  int
	value any
}

// parseDocuments returns the documents that are not empty, checked against the limits.
func parseDocuments(text string) ([]document, error) {
	if len(text) > MaxYAMLBytes {
		return nil, fmt.Errorf("the YAML has %d bytes, and the limit is %d", len(text), MaxYAMLBytes)
	}
	text = cleanYAML(text)
	documents, err := decodeDocuments(text)
	if err != nil {
		return nil, locate(text, err)
	}
	return documents, nil
}

// decodeDocuments reads each document twice. Version 3 of the library gives its lines and unexpanded
// aliases, and version 2 the values that Kubernetes and Helm see (YAML 1.1).
func decodeDocuments(text string) (documents []document, err error) {
	nodes, values := yamlv3.NewDecoder(strings.NewReader(text)), yamlv2.NewDecoder(strings.NewReader(text))
	for budget := MaxYAMLExpansion; ; {
		var node yamlv3.Node
		if err = nodes.Decode(&node); errors.Is(err, io.EOF) {
			return documents, nil
		}
		if err == nil {
			err = inspect(&node, 0, &budget)
		}
		if err != nil {
			return nil, err
		}
		value, err := nextAsJSON(values)
		if err != nil {
			return nil, errors.New("a key, tag, number or alias that Kubernetes cannot read") // err quotes the value
		}
		if value != nil {
			documents = append(documents, document{node.Content[0].Line, value})
		}
	}
}

func nextAsJSON(decoder *yamlv2.Decoder) (value any, err error) {
	var decoded any
	if err := decoder.Decode(&decoded); err != nil {
		return nil, err
	}
	text, err := yamlv2.Marshal(decoded)
	if err == nil {
		text, err = yaml.YAMLToJSON(text)
	}
	if err == nil {
		err = json.Unmarshal(text, &value)
	}
	return value, err
}

// nodeCost is what a node adds to a document's size besides its text.
const nodeCost = 4

// inspect walks a node as it would be expanded, and stops at a limit or a repeated key.
func inspect(node *yamlv3.Node, depth int, budget *int) error {
	if depth > MaxYAMLDepth {
		return faultAt(node.Line, "nested more than %d levels deep", MaxYAMLDepth)
	}
	if *budget -= nodeCost + len(node.Value); *budget < 0 {
		return faultAt(node.Line, "aliases expand the document to more than %d bytes", MaxYAMLExpansion)
	}
	if node.Alias != nil {
		return inspect(node.Alias, depth+1, budget)
	}
	firstLine := map[string]int{}
	for i, child := range node.Content {
		if node.Kind == yamlv3.MappingNode && i%2 == 0 && child.ShortTag() != "!!merge" {
			if line, repeated := firstLine[child.Value]; repeated {
				return faultAt(child.Line, "the key %q is already set on line %d", child.Value, line)
			}
			firstLine[child.Value] = child.Line
		}
		if err := inspect(child, depth+1, budget); err != nil {
			return err
		}
	}
	return nil
}
