//go:build real

package realtest

import (
	"regexp"
	"slices"
	"testing"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest/cases"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

// A knownRefusal is a kind of value that the provider sends and Kubernetes refuses. Its example is a case
// with another value at one path.
type knownRefusal struct {
	cause      string
	kind, path string
	value      any
}

const selectorExpression = "rkeConfig.machineSelectorConfigs[0].machineLabelSelector.matchExpressions[0]"

// knownRefusals are the only ones that drawn programs may meet.
var knownRefusals = map[string]knownRefusal{
	"selector without key": {`machineLabelSelector\.matchExpressions\[\d+\]\.(key|operator): Required`, "ClusterV2-custom", selectorExpression + ".key", nil},
	"concurrency":          {`\.\w+Concurrency in body should match`, "ClusterV2-custom", "rkeConfig.upgradeStrategy.workerConcurrency", "all"},
	"disruption budget":    {`podDisruptionBudget\.\w+ in body should match`, "ClusterV2-custom", "webhookDeploymentCustomization.podDisruptionBudget.minAvailable", "all"},
	"replica count":        {`\.replicaCount in body should be greater`, "ClusterV2-custom", "webhookDeploymentCustomization.replicaCount", -1.0},
	"S3 retention":         {`s3\.retention in body should be greater`, "ClusterV2-custom", "rkeConfig.etcd.s3Config.retention", -1.0},
	"hostname length":      {`\.hostnameLengthLimit in body should be`, "ClusterV2-pools", "rkeConfig.machinePoolDefaults[0].hostnameLengthLimit", 90.0},
	"priority": {`priorityClass\.value in body should be`, "ClusterV2-pools",
		"clusterAgentDeploymentCustomizations[0].schedulingCustomizations[0].priorityClasses[0].value", 2e9},
}

func (known knownRefusal) is(misfit string) bool {
	return regexp.MustCompile(known.cause).MatchString(misfit)
}

func isKnown(misfit string) bool {
	for _, known := range knownRefusals {
		if known.is(misfit) {
			return true
		}
	}
	return false
}

func TestEachKnownRefusalStillHappens(t *testing.T) {
	t.Parallel()
	defined, all := rancherDefinitions(t), cases.All()
	for name, known := range knownRefusals {
		t.Run(name, func(t *testing.T) {
			s, replay := providertest.OnSandbox(t, sandbox.Options{}), newReplay(defined)
			c := all[slices.IndexFunc(all, func(c cases.Case) bool { return c.Name() == known.kind })]
			first, _ := c.Declare(s)
			value, err := property.Any(known.value)
			require.NoError(t, err)

			err = s.Resource(c.Kind, "subject").Up(providertest.PropsOf(with(first.Map(), known.path, value)))

			var misfits []string
			for _, request := range s.Sandbox.Writes() {
				misfits = append(misfits, replay.misfits(request)...)
			}
			require.True(t, slices.ContainsFunc(misfits, known.is), "if it is mended, take it off the list; the misfits are %q", misfits)
			require.Error(t, err, "the sandbox refuses it too")
		})
	}
}
