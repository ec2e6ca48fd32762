package harness

import (
	"cmp"
	"encoding/json"
	"net/http"
	"net/http/httptest"
)

// Init makes a stack and selects it. The CLI encrypts its secrets as ever, but keeps the key with a stand-in
// for Vault: deriving one from a passphrase would cost every command up to a second.
func (s *Stack) Init(name string) {
	s.t.Helper()
	vault := httptest.NewServer(http.HandlerFunc(handKeyBack))
	s.t.Cleanup(vault.Close)
	s.Env["VAULT_SERVER_URL"], s.Env["VAULT_SERVER_TOKEN"] = vault.URL, "test"
	s.Run("stack", "init", name, "--secrets-provider", "hashivault://test")
}

// handKeyBack answers a request to wrap or unwrap a key with that same key.
func handKeyBack(w http.ResponseWriter, r *http.Request) {
	var asked struct{ Plaintext, Ciphertext string }
	if err := json.NewDecoder(r.Body).Decode(&asked); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	key := cmp.Or(asked.Plaintext, asked.Ciphertext)
	_ = json.NewEncoder(w).Encode(map[string]any{"data": map[string]string{"plaintext": key, "ciphertext": key}}) // the CLI reports a broken reply
}
