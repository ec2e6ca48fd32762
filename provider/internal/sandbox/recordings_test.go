package sandbox

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// reference returns the path of a file in the reference material, which lies beside the repository.
func reference(t *testing.T, name string) string {
	t.Helper()
	path := filepath.Join("../../../../shared/rancher", name)
	if _, err := os.Stat(path); err != nil {
		require.Empty(t, os.Getenv("CI"), "CI needs the reference material: %v", err)
		t.Skipf("no reference material: %v", err)
	}
	return path
}

func readJSON(t *testing.T, path string, into any) string {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(text, into))
	return string(text)
}

type exchange struct {
	Method, Path      string
	Status            int
	Request, Response any
	Injected          any
}

type step struct{ Exchanges []exchange }

// recording is a resource's lifecycle on a real Rancher, or one lookup.
type recording struct {
	step
	Steps []step
	text  string
}

func loadRecordings(t *testing.T) map[string]recording {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(reference(t, "lifecycles"), "*.json"))
	require.NoError(t, err)
	all := map[string]recording{}
	for _, path := range paths {
		var r recording
		if r.text = readJSON(t, path, &r); r.Steps == nil {
			r.Steps = []step{r.step}
		}
		all[strings.TrimSuffix(filepath.Base(path), ".json")] = r
	}
	return all
}

// generated matches the names that Rancher makes up.
var generated = regexp.MustCompile(`(?:(?:p|u|c|cc|gr|grb|rt|nd|kd|oc|token|nc-[a-z-]+|helm-operation)-[b-df-hj-np-tv-z24-9]{5}` +
	`|c-m-[a-z0-9]{8}|client-[a-z0-9]{10}|kubeconfig-user-[a-z0-9]{10})\b`)

// prerequisites names the recordings whose objects this one uses, in the order to make them.
func prerequisites(name string, all map[string]recording) (needed []string) {
	for _, other := range slices.Sorted(maps.Keys(all)) {
		if other == name || !slices.ContainsFunc(all[other].Steps[0].Exchanges, func(e exchange) bool {
			id := str(asObject(e.Response), "id")
			return e.Status == 201 && !strings.HasPrefix(id, "token-") &&
				(strings.Contains(all[name].text, `"`+id+`"`) || strings.Contains(all[name].text, `"local://`+id+`"`))
		}) {
			continue
		}
		for _, first := range append(prerequisites(other, all), other) {
			if !slices.Contains(needed, first) {
				needed = append(needed, first)
			}
		}
	}
	return needed
}
