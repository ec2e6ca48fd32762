package shape

import (
	"crypto/sha256"
	"maps"
	"slices"
	"strings"

	yamlv2 "go.yaml.in/yaml/v2"
	"k8s.io/apimachinery/pkg/util/json"
)

// writings spares each look at a live object, as in a wait, from writing the same YAML. That costs several times what
// the hash of its JSON does.
var writings = memo[[sha256.Size]byte, string]{
	room: 8 * MaxYAMLBytes,
	size: func(_ [sha256.Size]byte, text string) int { return len(text) },
}

// keysAtOnce bounds one call of the library, which holds some 200 bytes for each key and value until it returns.
const keysAtOnce = 1000

// asYAML spells a JSON object as Helm would.
func asYAML(document []byte) string {
	return writings.of(sha256.Sum256(document), func() string {
		var mapping map[string]any
		_ = json.Unmarshal(document, &mapping) // it was just marshalled
		var text strings.Builder
		for keys := range slices.Chunk(slices.Sorted(maps.Keys(mapping)), keysAtOnce) {
			part := make(map[string]any, len(keys))
			for _, key := range keys {
				part[key] = mapping[key]
			}
			lines, _ := yamlv2.Marshal(part) // decoded JSON always marshals
			text.Write(lines)
		}
		return text.String()
	})
}

func asJSON(document []byte) string { return string(document) }
