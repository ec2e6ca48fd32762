package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/tests/harness"
)

func flagsFor(t *testing.T, more ...string) []string {
	harness.Make(t, "build", "cli", "bench-programs")
	return append([]string{"-pulumi", filepath.Join(harness.Tools(), "pulumi"), "-bin", harness.Path("bin")}, more...)
}

func TestTheBenchmarkCountsOneTeamsRequests(t *testing.T) {
	b, err := parseFlags(flagsFor(t, "-targets", "0s", "-sizes", "10", "-repeats", "1", "-starts", "1", "-clusters", "0"))
	require.NoError(t, err)
	var report strings.Builder

	require.NoError(t, b.run(t.Context(), &report))

	const requestsColumn = 6
	requests := map[string]string{}
	for line := range strings.Lines(report.String()) {
		if cells := strings.Fields(strings.NewReplacer(" ", "", "|", " ").Replace(line)); len(cells) > requestsColumn {
			requests[cells[0]+" "+cells[1]] = cells[requestsColumn-1]
		}
	}
	for row, count := range map[string]string{
		"up ours": "14", "preview ours": "0", "refresh ours": "11", "update ours": "4",
		"up floor": "10", "preview floor": "0", "refresh floor": "10", "update floor": "1", "destroy floor": "15",
	} {
		assert.Equal(t, count, requests[row], "%s in\n%s", row, &report)
	}
	assert.Contains(t, requests, "destroy ours")
	assert.Contains(t, report.String(), "| empty |")
}

func TestBadFlagsAreNamed(t *testing.T) {
	_, err := parseFlags(flagsFor(t, "-sizes", "10, 15", "-targets", "sandbox", "-repeats", "0", "-peer", t.TempDir()))

	for _, complaint := range []string{`-sizes: "15"`, `-targets: "sandbox"`, "-repeats must", "-peer: "} {
		assert.ErrorContains(t, err, complaint)
	}
}
