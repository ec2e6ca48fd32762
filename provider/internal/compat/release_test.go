package compat

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/tests/harness"
	"github.com/pulumi/pulumi-rancher2/tests/tally"
)

var record = flag.Bool("record", false, "record this version as released, as `make baseline` does")

// release is what later releases must keep working. Each is a file of gzipped JSON in testdata.
type release struct {
	Version string
	Schema  objects
	State   []fixture
}

func releases(t *testing.T) (all []release) {
	files, err := filepath.Glob("testdata/*.json.gz")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		unzipped, err := gzip.NewReader(strings.NewReader(harness.ReadFile(t, file)))
		require.NoError(t, err)
		var r release
		require.NoError(t, json.NewDecoder(unzipped).Decode(&r))
		all = append(all, r)
	}
	return all
}

func TestRecordThisRelease(t *testing.T) {
	if !*record {
		t.Skip("only `make baseline` records a release")
	}
	var file bytes.Buffer
	zipped := gzip.NewWriter(&file)
	require.NoError(t, json.NewEncoder(zipped).Encode(release{provider.Version, flatten(ourSurface(t)), currentFixtures(t)}))
	require.NoError(t, zipped.Close())
	name := fmt.Sprintf("testdata/%s-state-%d.json.gz", provider.Version, engine.StateFormat)
	require.NoFileExists(t, name, "a recorded baseline stays as it is")
	require.NoError(t, os.WriteFile(name, file.Bytes(), 0o600))
}

func TestProgramsOfEveryReleaseStillCompile(t *testing.T) {
	ours := flatten(ourSurface(t))
	for _, release := range releases(t) {
		require.Contains(t, release.Schema, "inputs rancher2:index/project:Project")
		for _, broken := range breaks(release.Schema, ours) {
			t.Errorf("since %s: %s", release.Version, broken)
		}
		compared := tally.AtLeast(t, 3000, "properties")
		for owner, properties := range release.Schema {
			for name, was := range properties {
				compared.Add(1)
				assert.False(t, ours[owner][name].Replaces && !was.Replaces, "since %s: %s: %s replaces its resource", release.Version, owner, name)
			}
		}
	}
}
