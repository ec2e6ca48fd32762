package shape

import (
	"crypto/sha256"

	yamlv2 "go.yaml.in/yaml/v2"
	"k8s.io/apimachinery/pkg/util/json"
)

// writings spares each look at a live object, as in a wait, from writing the same YAML. That costs several times what
// the hash of its JSON does.
var writings = memo[[sha256.Size]byte, string]{
	room: 8 * MaxYAMLBytes,
	size: func(_ [sha256.Size]byte, text string) int { return len(text) },
}

// asYAML spells a JSON document as Helm would.
func asYAML(document []byte) string {
	return writings.of(sha256.Sum256(document), func() string {
		var value any
		_ = json.Unmarshal(document, &value) // it was just marshalled
		text, _ := yamlv2.Marshal(value)     // decoded JSON always marshals
		return string(text)
	})
}

func asJSON(document []byte) string { return string(document) }
