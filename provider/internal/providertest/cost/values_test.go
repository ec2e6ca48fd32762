//go:build unix

package cost

import (
	"crypto/rand"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"github.com/pulumi/pulumi-rancher2/provider/internal/protocol"
	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// valueLayouts repeat to make chart values: one long mapping, or many short ones.
var valueLayouts = []struct{ name, entry string }{
	{"flat", "key%07[1]d: value-%07[1]d\n"},
	{"nested", "chart-%05d:\n  enabled: true\n  replicas: 2\n  image: {repository: example/app, tag: v1.2.3}\n  args:\n    - --port=8080\n    - --verbose\n"},
}

var valueSizes = []int{1_000_000, shape.MaxYAMLBytes - 300}

func repeatedTo(size int, entry string) string {
	var text strings.Builder
	for i := 0; text.Len() < size; i++ {
		fmt.Fprintf(&text, entry, i)
	}
	return text.String()
}

func appWith(values string) Props {
	return Props{"clusterId": "local", "namespace": "web", "name": "web", "repoName": "rancher-charts", "chartName": "demo", "values": values}
}

// BenchmarkChartValues plans an app in a provider that has not seen its values. It gives the CPU time in
// parses of the same text, as Helm parses it, taken in turns with the plans.
func BenchmarkChartValues(b *testing.B) {
	for _, layout := range valueLayouts {
		for _, size := range valueSizes {
			values := repeatedTo(size, layout.entry)
			for _, edit := range []struct {
				name, lastLine    string
				failures, changes int
			}{{"same", "", 0, 0}, {"edited", "x: 1", 0, 1}, {"unclosed", "x: [1", 1, 0}, {"misindented", "x: {}\n y: 1", 1, 0}} {
				b.Run(fmt.Sprintf("%s/kB=%d/%s", layout.name, size/1000, edit.name), func(b *testing.B) {
					s := providertest.OnSandbox(b, sandbox.Options{InMemory: true}).With(Props{"apiUrl": providertest.Unknown})
					besideAParse(b, values, func(text string) {
						failures, changes := planApp(b, s, text, text+edit.lastLine)
						require.Equal(b, []int{edit.failures, edit.changes}, []int{failures, changes})
					})
				})
			}
		}
	}
}

// BenchmarkChartUpgrade is the whole up of an edit: the plan, the upgrade and the wait for it.
func BenchmarkChartUpgrade(b *testing.B) {
	for _, size := range valueSizes {
		b.Run(fmt.Sprint("kB=", size/1000), func(b *testing.B) {
			values := repeatedTo(size, valueLayouts[0].entry)
			app := apart(b).Create("AppV2", appWith(values))
			besideAParse(b, values, func(text string) { app.MustUp(appWith(text + "x: " + rand.Text())) })
		})
	}
}

func besideAParse(b *testing.B, values string, work func(text string)) {
	timed := func(work func()) time.Duration {
		debug.FreeOSMemory()
		before := cpuTime(b)
		work()
		return cpuTime(b) - before
	}
	var parsing, working time.Duration
	var peak uint64
	for b.Loop() {
		text := "# " + rand.Text() + "\n" + values // The provider remembers a text that it has parsed.
		parsing += timed(func() { require.NoError(b, yaml.Unmarshal([]byte(text), new(map[string]any))) })
		working += timed(func() { work(text) })
		peak = max(peak, heldMemory())
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(working.Seconds()*1000/float64(b.N), "cpu-ms/op")
	b.ReportMetric(parsing.Seconds()*1000/float64(b.N), "cpu-ms/parse")
	b.ReportMetric(float64(working)/float64(parsing), "parses/op")
	b.ReportMetric(float64(peak)/1e6, "held-MB")
}

// heldMemory is what the process has from the system. Go is slow to give that back, so it is near the recent peak.
func heldMemory() uint64 {
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	return memory.Sys - memory.HeapReleased
}

func planApp(b *testing.B, s *Stack, oldValues, values string) (failures, changes int) {
	urn, old := s.Resource("AppV2", "web").URN(), appWith(oldValues).Map()
	checked, err := s.Provider.Check(s.Context, protocol.Request{URN: urn, OldInputs: old, Inputs: appWith(values).Map()})
	require.NoError(b, err)
	if len(checked.Failures) > 0 {
		return len(checked.Failures), 0
	}
	diff, err := s.Provider.Diff(s.Context, protocol.Request{URN: urn, Outputs: old, OldInputs: old, Inputs: checked.Inputs})
	require.NoError(b, err)
	return 0, len(diff.Changes)
}
