//go:build unix

package cost

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
)

// sandboxProgram is where `make build` puts it.
var sandboxProgram = filepath.FromSlash("../../../../bin/rancher2-sandbox")

// apart returns a stack whose sandbox is another process, so that the CPU time and memory here are the provider's.
func apart(b *testing.B) *Stack {
	program := exec.Command(sandboxProgram, "-json")
	output, err := program.StdoutPipe()
	require.NoError(b, err)
	require.NoError(b, program.Start(), "run `make build` first")
	b.Cleanup(func() { _, _ = program.Process.Kill(), program.Wait() })
	var greeting struct{ URL, Token, CACert string }
	require.NoError(b, json.NewDecoder(output).Decode(&greeting))
	for name, value := range map[string]string{"ACCEPTANCE": "true", "URL": greeting.URL, "TOKEN_KEY": greeting.Token, "CA_CERTS": greeting.CACert} {
		b.Setenv("RANCHER_"+name, value)
	}
	return providertest.New(b)
}

// measure loops over work, and reports this process's CPU time beside the usual figures.
func measure(b *testing.B, work func()) {
	before := cpuTime(b)
	for b.Loop() {
		work()
	}
	b.ReportMetric((cpuTime(b)-before).Seconds()*1000/float64(b.N), "cpu-ms/op")
}

func cpuTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	require.NoError(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
