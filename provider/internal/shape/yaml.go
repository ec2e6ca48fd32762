package shape

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/util/json"
)

// Limits on YAML. Kubernetes stores no object above 1.5 MiB, so real documents stay well below them.
const (
	MaxYAMLBytes = 4 << 20
	// MaxYAMLDepth bounds the number of keys and indices in the path to a value.
	MaxYAMLDepth = 100
	// MaxYAMLExpansion bounds the size that a document has once its aliases are written out.
	MaxYAMLExpansion = 4 * MaxYAMLBytes
)

// ParseYAML reads one YAML or JSON mapping as Rancher and Helm do. Empty text is an empty mapping.
// Errors give a line and never a value, which may be secret.
func ParseYAML(text string) (map[string]any, error) {
	if err := checkYAMLSize(text); err != nil {
		return nil, err
	}
	return parseMapping(text)
}

// checkYAMLSize is for the text of a program. What comes back from the server has its aliases written out.
func checkYAMLSize(text string) error {
	if len(text) > MaxYAMLBytes {
		return fmt.Errorf("the YAML has %d bytes, and the limit is %d", len(text), MaxYAMLBytes)
	}
	return nil
}

func parseMapping(text string) (map[string]any, error) {
	read, mapping := yamlSource{text: text}.read(), map[string]any{}
	if read.err != nil {
		return nil, read.err
	}
	if read.json == "" {
		return mapping, nil
	}
	err := json.Unmarshal([]byte(read.json), &mapping)
	return mapping, err
}

// cleanYAML also drops the indent before the closing quote of a program's string, where YAML allows no tab.
func cleanYAML(text string) string {
	text = cleanText(text)
	if trimmed := strings.TrimRight(text, " \t"); strings.HasSuffix(trimmed, "\n") {
		return trimmed
	}
	return text
}

// A yamlSource is the text of one mapping, unless it is a stream.
type yamlSource struct {
	text string
	// stream is set for any number of documents that are sent as text, so that Rancher rounds none of their numbers.
	stream bool
}

// A reading is all that one parse tells of a text.
type reading struct {
	// json has a line for each document that is not empty. Texts that mean the same have the same.
	json     string
	warnings []yamlWarning
	err      error
}

// readings spares Check, Diff and the steps of a resource from each parsing the same text, which is nearly all
// that they would cost. It has room for the old, new and live form of the largest text.
var readings = memo[yamlSource, reading]{
	room: 8 * MaxYAMLBytes,
	size: func(source yamlSource, read reading) int { return len(source.text) + len(read.json) },
}

func (source yamlSource) read() reading { return readings.of(source, source.parse) }

// parse goes through nodes that have their lines, and whose aliases are not yet written out.
func (source yamlSource) parse() reading {
	input := newYAMLInput(cleanYAML(source.text))
	decoder, writer := yaml.NewDecoder(input), newJSONWriter(source)
	limits := yamlLimits{maxSize: max(MaxYAMLExpansion, MaxYAMLExpansion/MaxYAMLBytes*len(source.text))}
	for first := true; ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return writer.reading()
		} else if err != nil {
			return reading{err: input.locate(err)}
		}
		root := document.Content[0]
		err := limits.check(root)
		switch {
		case err != nil:
		case root.Tag == "!!null":
			continue
		case !source.stream && !first:
			err = faultAt(root, "a second document starts here, but only one is allowed")
		case !source.stream && root.Kind != yaml.MappingNode:
			err = faultAt(root, "expected a mapping of keys to values")
		default:
			err = writer.document(root)
		}
		if first = false; err != nil {
			return reading{err: err}
		}
	}
}
