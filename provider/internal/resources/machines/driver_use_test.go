package machines_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

func TestAnyDriverIsUsableOnceItIsActivated(t *testing.T) {
	s := providertest.New(t)
	s.Create("NodeDriverActivation", Props{"driver": "exoscale"})
	credential := s.Create("CloudCredential", Props{
		"driverCredentialConfig": Props{"driver": "exoscale", "values": Props{"apiKey": "made-up-key", "apiSecretKey": "made-up-secret"}},
	})
	inputs := configOf("driverConfig", Props{"driver": "exoscale", "values": Props{"diskSize": 40, "securityGroup": []string{"nodes"}}})
	config := s.Create("MachineConfigV2", inputs)

	require.Empty(t, s.Log.Warnings())
	require.Equal(t, map[string]string{"apiKey": "made-up-key", "apiSecretKey": "made-up-secret"}, stored(s, credential))
	require.Equal(t, "ExoscaleConfig", config.Out().String("kind"))
	require.Equal(t, "40", liveConfig(s, config).String("diskSize"))
	require.True(t, config.Out().At("driverConfig.values").Secret())
	config.MustRefresh().MustBeClean(inputs)
}

func TestACustomDriverIsUsableOnceItIsInstalled(t *testing.T) {
	t.Parallel()
	s := providertest.OnSandbox(t, sandbox.Options{})
	driver := s.Create("NodeDriver", Props{"name": "example", "active": true, "builtin": false, "url": "https://drivers.example.com/docker-machine-driver-example"})

	config := s.Create("MachineConfigV2", configOf("driverConfig", Props{"driver": driver.Out().String("driverName"), "values": Props{"zone": "north"}}))

	require.Equal(t, "north", liveConfig(s, config).String("zone"))
}

func TestACredentialActivatesItsDriver(t *testing.T) {
	t.Parallel()
	s := providertest.OnSandbox(t, sandbox.Options{})
	s.Create("CloudCredential", Props{"openstackCredentialConfig": Props{"password": "made-up-password"}})
	require.Contains(t, s.Log.Warnings(), "creating this credential activates it")
	require.True(t, s.Get("/v3/nodedrivers/openstack").Bool("active"))
}

func TestAConfigOfAnInactiveDriverSaysWhatToDo(t *testing.T) {
	t.Parallel()
	providertest.InFakeTime(t, sandbox.Options{}, func(s *providertest.Stack) {
		err := s.Resource("MachineConfigV2", "pool").Up(configOf("openstackConfig", openstack))
		require.ErrorContains(s.T, err, `the node driver "openstack" is not active: an administrator can activate it`)
	})
}
