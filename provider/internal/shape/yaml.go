package shape

import (
	"errors"
	"fmt"
	"io"
	"strings"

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
		return nil, fmt.Errorf("invalid YAML: line %d: a second document starts here, but only one is allowed", documents[1].Line)
	case documents[0].Kind != yamlv3.MappingNode:
		return nil, fmt.Errorf("invalid YAML: line %d: expected a mapping of keys to values", documents[0].Line)
	}
	value, err := nodeToJSON(documents[0])
	mapping, _ := value.(map[string]any)
	return mapping, err
}

// yamlStream is the meaning of a text that may hold several documents.
func yamlStream(text string) (any, error) {
	documents, err := parseDocuments(text)
	if len(documents) == 0 {
		return nil, err
	}
	values := make([]any, len(documents))
	for i, document := range documents {
		if values[i], err = nodeToJSON(document); err != nil {
			return nil, err
		}
	}
	return values, nil
}

// parseDocuments returns the documents that are not empty, checked against the limits.
func parseDocuments(text string) ([]*yamlv3.Node, error) {
	if len(text) > MaxYAMLBytes {
		return nil, fmt.Errorf("the YAML has %d bytes, and the limit is %d", len(text), MaxYAMLBytes)
	}
	var documents []*yamlv3.Node
	budget := MaxYAMLExpansion
	for decoder := yamlv3.NewDecoder(strings.NewReader(cleanText(text))); ; {
		var document yamlv3.Node
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			return documents, nil
		}
		if err == nil {
			err = inspect(&document, 0, &budget)
		}
		if err != nil {
			return nil, invalidYAML(err)
		}
		if root := document.Content[0]; root.ShortTag() != "!!null" {
			documents = append(documents, root)
		}
	}
}

// nodeCost is what a node adds to a document's size besides its text.
const nodeCost = 4

// inspect walks a node as it would be expanded, and stops at a limit or a repeated key.
func inspect(node *yamlv3.Node, depth int, budget *int) error {
	if depth > MaxYAMLDepth {
		return fmt.Errorf("line %d: nested more than %d levels deep", node.Line, MaxYAMLDepth)
	}
	if *budget -= nodeCost + len(node.Value); *budget < 0 {
		return fmt.Errorf("line %d: aliases expand the document to more than %d bytes", node.Line, MaxYAMLExpansion)
	}
	if node.Alias != nil {
		return inspect(node.Alias, depth+1, budget)
	}
	firstLine := map[string]int{}
	for i, child := range node.Content {
		if node.Kind == yamlv3.MappingNode && i%2 == 0 && child.ShortTag() != "!!merge" {
			if line, repeated := firstLine[child.Value]; repeated {
				return fmt.Errorf("line %d: the key %q is already set on line %d", child.Line, child.Value, line)
			}
			firstLine[child.Value] = child.Line
		}
		if err := inspect(child, depth+1, budget); err != nil {
			return err
		}
	}
	return nil
}

// nodeToJSON goes through Kubernetes' YAML library, whose scalars (YAML 1.1) are the ones Helm reads.
func nodeToJSON(node *yamlv3.Node) (value any, err error) {
	text, err := yamlv3.Marshal(node)
	if err == nil {
		text, err = yaml.YAMLToJSON(text)
	}
	if err == nil {
		err = json.Unmarshal(text, &value)
	}
	if err != nil {
		// These errors quote values.
		return nil, fmt.Errorf("invalid YAML: the document at line %d has a key, tag or number that JSON cannot hold", node.Line)
	}
	return value, nil
}

func invalidYAML(err error) error {
	reason := strings.TrimPrefix(err.Error(), "yaml: ")
	if strings.HasPrefix(reason, "unknown anchor") {
		// The library would quote the alias, which is often a password that begins with an asterisk.
		return errors.New("invalid YAML: an alias has no anchor; quote a value that starts with *")
	}
	if !strings.HasPrefix(reason, "line ") {
		reason = "line 1: " + reason // the library leaves the first line's number out
	}
	return fmt.Errorf("invalid YAML: %s", reason)
}
