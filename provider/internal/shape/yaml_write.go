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
func asYAML(mapping map[string]any) string {
	return writings.of(sha256.Sum256(marshal(mapping)), func() string {
		var text strings.Builder
		for keys := range slices.Chunk(slices.Sorted(maps.Keys(mapping)), keysAtOnce) {
			part := make(map[string]any, len(keys))
			for _, key := range keys {
				part[key] = mapping[key]
			}
			var decoded map[string]any
			_ = json.Unmarshal(marshal(part), &decoded) // so that a whole number is an integer, whatever held it
			lines, _ := yamlv2.Marshal(decoded)         // decoded JSON always marshals
			text.Write(lines)
		}
		return text.String()
	})
}

func asJSON(mapping map[string]any) string { return string(marshal(mapping)) }

func marshal(mapping map[string]any) []byte {
	text, _ := json.Marshal(mapping) // decoded JSON always marshals
	return text
}
