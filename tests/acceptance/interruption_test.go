package acceptance

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/tests/harness"
)

// waitingForNodes is what Rancher says of a custom cluster that no machine has joined.
const waitingForNodes = "waiting for at least one control plane"

func clusterProgram(name, waitFor, timeout string) string {
	return fmt.Sprintf(`
resources:
  shop:
    type: rancher2:ClusterV2
    properties: { name: %s, kubernetesVersion: v1.34.3+rke2r1, rkeConfig: {}, waitFor: %s }
    options:
      customTimeouts: { create: %s }
`, name, waitFor, timeout)
}

func TestAnInterruptedCreateKeepsItsIDAndIsResumed(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		name, timeout, says string
		ctrlC               bool
	}{
		{name: "Ctrl-C", timeout: "10m", says: "cancelled while waiting", ctrlC: true},
		{name: "timeout", timeout: "3s", says: "timed out while waiting"},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			server, name := harness.AnyServer(t).Record(), uniqueName("slow")
			stack := newStack(t, server.Env(), clusterProgram(name, "ready", test.timeout))

			first := stack.Start("up", "--yes", "--skip-preview")
			if test.ctrlC {
				first.Await(waitingForNodes)
				first.Interrupt()
			}
			assert.Contains(t, first.Fails(), test.says)
			assert.EqualValues(t, "fleet-default/"+name, stack.Resources()["shop"].ID)

			second := stack.Start("up", "--yes", "--skip-preview")
			second.Await(waitingForNodes)
			if harness.Real() {
				// No machine is going to join, so settle for less.
				second.Interrupt()
				second.Fails()
				stack.SetProgram(clusterProgram(name, "created", test.timeout))
				stack.Up()
			} else {
				server.Must("PUT", "/sandbox/agents/"+name, nil)
				second.Succeeds()
			}

			shop := stack.Resources()["shop"]
			assert.Empty(t, shop.InitErrors)
			assert.NotEmpty(t, shop.Outputs["clusterV1Id"])
			assert.Len(t, clusterCreates(server), 1)
		})
	}
}

var importCommand = regexp.MustCompile(`run: pulumi (import .*)`)

func TestAfterThePluginIsKilledTheNextUpGivesTheImportCommand(t *testing.T) {
	t.Parallel()
	server, name := harness.AnyServer(t).Record(), uniqueName("orphan")
	stack := newStack(t, server.Env(), clusterProgram(name, "ready", "10m"))
	defer func() {
		if t.Failed() {
			server.Do("DELETE", clusters+"/"+name, nil)
		}
	}()
	kill := trackPlugin(t, stack)

	first := stack.Start("up", "--yes", "--skip-preview")
	first.Await(waitingForNodes)
	kill()
	first.Fails()
	require.Empty(t, stack.Resources())

	stack.SetProgram(clusterProgram(name, "created", "10m"))
	screen := stack.Fail("up", "--yes", "--skip-preview")
	require.Regexp(t, importCommand, screen)
	stack.Run(append(strings.Fields(importCommand.FindStringSubmatch(screen)[1]), "--yes", "--skip-preview")...)
	stack.Up()

	assert.EqualValues(t, "fleet-default/"+name, stack.Resources()["shop"].ID)
	assert.Len(t, clusterCreates(server), 1)
}

// clusterCreates returns the requests that made a cluster.
func clusterCreates(server *harness.Recorder) []harness.Request {
	return slices.DeleteFunc(server.TakeWrites(), func(write harness.Request) bool {
		return write.Method != "POST" || !strings.HasPrefix(write.Path, clusters) || write.Status != 201
	})
}

// trackPlugin has the stack's plugin note its process ID when it starts, and returns how to kill the latest one.
func trackPlugin(t *testing.T, stack *harness.Stack) (kill func()) {
	stack.Env["PLUGIN"], stack.Env["PID_FILE"] = harness.Path("bin", "pulumi-resource-rancher2"), filepath.Join(stack.Dir, "pid")
	require.NoError(t, os.Remove(stack.Plugin()))
	require.NoError(t, os.WriteFile(stack.Plugin(), []byte("#!/bin/sh\nprintf $$ >\"$PID_FILE\"\nexec \"$PLUGIN\" \"$@\"\n"), 0o700))
	return func() {
		pid, err := strconv.Atoi(stack.ReadFile("pid"))
		require.NoError(t, err)
		plugin, err := os.FindProcess(pid)
		require.NoError(t, err)
		require.NoError(t, plugin.Kill())
	}
}
