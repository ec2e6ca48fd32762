package recorded

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

// DefinitionsPath locates Rancher's own CRDs or schemas, which are not ours to ship, in ../shared beside the
// repository. Without that folder the test is skipped. With it, a missing file fails the test.
func DefinitionsPath(t testing.TB, elem ...string) string {
	t.Helper()
	root, err := os.Getwd()
	require.NoError(t, err)
	for !exists(filepath.Join(root, "schema.json")) {
		require.NotEqual(t, root, filepath.Dir(root), "tests must run inside the repository")
		root = filepath.Dir(root)
	}
	folder := filepath.Join(root, "..", "shared")
	if !exists(folder) {
		t.Skip("Rancher's own schemas are not at ../shared")
	}
	return filepath.Join(folder, filepath.Join(elem...))
}

// ReadDefinition decodes a JSON file at DefinitionsPath.
func ReadDefinition[T any](t testing.TB, elem ...string) (content T) {
	t.Helper()
	text, err := os.ReadFile(DefinitionsPath(t, elem...))
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(text, &content))
	return content
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
