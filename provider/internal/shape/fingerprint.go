package shape

import (
	"crypto/sha256"
	"encoding/json"
	"sync"
)

// fingerprinted stands a hash in for the meaning of a document, and remembers it. Check and Diff ask for the
// same text several times, and parsing it is nearly all that they cost. Neither text nor meaning is kept.
func fingerprinted(meaning func(text string) (any, error)) func(string) (any, error) {
	var known sync.Map // the hash of a text to that of its meaning
	return func(text string) (any, error) {
		key := sha256.Sum256([]byte(text))
		if fingerprint, found := known.Load(key); found {
			return fingerprint, nil
		}
		value, err := meaning(text)
		if value == nil || err != nil {
			return nil, err
		}
		canonical, err := json.Marshal(value)
		if err != nil {
			return nil, err
		}
		fingerprint := sha256.Sum256(canonical)
		known.Store(key, fingerprint)
		return fingerprint, nil
	}
}
