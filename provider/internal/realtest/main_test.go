//go:build real

package realtest

import (
	"cmp"
	"log"
	"os"
	"path/filepath"
	"testing"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/realtest/controlplane"
)

type (
	Stack  = providertest.Stack
	Props  = providertest.Props
	object = map[string]any
)

// kube is the one real cluster that all tests share.
var kube *controlplane.Cluster

func TestMain(m *testing.M) {
	programs, err := filepath.Abs(cmp.Or(os.Getenv("TOOLS"), "../../../.cache/tools"))
	if err == nil {
		kube, err = controlplane.Start(programs)
	}
	if err != nil {
		log.Fatal(err)
	}
	defer kube.Close()
	m.Run()
}
