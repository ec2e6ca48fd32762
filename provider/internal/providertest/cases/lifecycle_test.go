package cases

import (
	"testing"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/tests/tally"
)

func TestLifecycle(t *testing.T) {
	ran := tally.AtLeast(t, 60, "cases")
	for _, c := range All() {
		ran.Run(t, c.Name(), func(t *testing.T) { c.LiveThrough(start(t, c)) })
	}
}

func TestLifecycleAsStandardUser(t *testing.T) {
	ran := tally.AtLeast(t, 25, "cases")
	for _, c := range All() {
		if c.StandardUser {
			ran.Run(t, c.Name(), func(t *testing.T) { c.LiveThrough(start(t, c).AsStandardUser()) })
		}
	}
}

func start(t *testing.T, c Case) *Stack {
	if !providertest.OnRealRancher() {
		t.Parallel()
	} else if c.SandboxOnly != "" {
		t.Skip(c.SandboxOnly)
	}
	return providertest.New(t)
}
