package hosted_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
)

func TestAGeneratedClusterNameIsADNSLabel(t *testing.T) {
	t.Parallel()
	plan := providertest.New(t).Resource("Cluster", "edgeSite.1").MustPreview(providertest.Props{})
	require.Regexp(t, "^edgesite-1-[0-9a-f]{7}$", plan.Inputs.Get("name").AsString())
}
