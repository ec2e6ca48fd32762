// Package recorded holds what a real Rancher, Helm and the bridged provider were seen to do. README.md says how.
package recorded

import (
	"embed"
	"encoding/json"
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

//go:embed testdata
var files embed.FS

// Text returns a recording by a name such as "rancher/errors".
func Text(t testing.TB, name string) string {
	t.Helper()
	text, err := files.ReadFile(path.Join("testdata", name+".json"))
	require.NoError(t, err)
	return string(text)
}

// Read decodes a recording.
func Read[T any](t testing.TB, name string) (content T) {
	t.Helper()
	require.NoError(t, json.Unmarshal([]byte(Text(t, name)), &content), name)
	return content
}

// Names lists the recordings in a folder, and fails unless there are as many as expected.
func Names(t testing.TB, folder string, expected int) (names []string) {
	t.Helper()
	entries, err := files.ReadDir(path.Join("testdata", folder))
	require.NoError(t, err)
	for _, entry := range entries {
		names = append(names, strings.TrimSuffix(entry.Name(), ".json"))
	}
	require.Len(t, names, expected, folder)
	return names
}
