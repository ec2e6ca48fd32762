package hosted_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
)

func TestDestroyingAShippedDriverResetsIt(t *testing.T) {
	s := onSandbox(t)
	const path = "/v3/kontainerdrivers/oraclecontainerengine"
	url := s.Get(path).String("url")
	driver := s.Create("ClusterDriver", Props{"name": "oraclecontainerengine", "active": true, "builtin": false, "url": url})
	assert.Equal(t, "active", s.Get(path).String("state"))

	require.NoError(t, driver.Destroy())

	assert.False(t, s.Get(path).Bool("active"))
	assert.Equal(t, url, s.Get(path).String("url"))
}

func TestATakenURLGivesTheImportCommand(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	inputs := Props{"active": false, "builtin": false, "url": "https://drivers.example.com/kontainer-engine-driver-" + s.Name("taken")}
	existing := s.Create("ClusterDriver", inputs)

	require.ErrorContains(t, s.Resource("ClusterDriver", "twin").Up(inputs), "pulumi import rancher2:index/clusterDriver:ClusterDriver twin "+existing.ID)
}
