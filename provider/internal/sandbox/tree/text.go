package tree

import (
	"encoding/base64"
	"encoding/json"
	"math/rand/v2"
)

// ToJSON encodes a value.
func ToJSON(v any) string {
	text, _ := json.Marshal(v) // Only decoded JSON and literals come here.
	return string(text)
}

// FromJSON returns nil for text that is not a JSON object.
func FromJSON(text string) Object {
	var o Object
	if json.Unmarshal([]byte(text), &o) != nil {
		return nil
	}
	return o
}

// Encode returns text in base64.
func Encode(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

// Decode returns the text that a value holds in base64.
func Decode(v any) string {
	text, _ := base64.StdEncoding.DecodeString(AsString(v)) // Secrets are validated when written.
	return string(text)
}

// Random returns n characters of the alphabet that Kubernetes uses for generated names.
func Random(n int) string {
	const alphabet = "bcdfghjklmnpqrstvwxz2456789"
	text := make([]byte, n)
	for i := range text {
		text[i] = alphabet[rand.IntN(len(alphabet))]
	}
	return string(text)
}
