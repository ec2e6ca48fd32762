package drivers_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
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

func TestDestroyingABuiltInDriverResetsIt(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		kind, driver string
		inputs       Props
		shipsActive  bool
	}{
		{"NodeDriverActivation", "openstack", Props{"driver": "openstack"}, false},
		{"NodeDriverActivation", "azure", Props{"driver": "azure", "active": false}, true},
		{"NodeDriver", "openstack", Props{"name": "openstack", "active": true, "builtin": true, "url": "local://"}, false},
	} {
		s := providertest.OnSandbox(t, sandbox.Options{})
		resource, path := s.Create(c.kind, c.inputs), "/v3/nodedrivers/"+c.driver
		require.Equal(t, !c.shipsActive, s.Get(path).Bool("active"))

		require.NoError(t, resource.Destroy())

		require.Equal(t, c.shipsActive, s.Get(path).Bool("active"))
		require.Equal(t, "local://", s.Get(path).String("url"))
	}
}
