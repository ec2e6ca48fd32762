package machines_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

func liveConfig(s *providertest.Stack, config *providertest.Resource) rancher.Object {
	return s.Get("/k8s/clusters/local/apis/rke-machine-config.cattle.io/v1/namespaces/fleet-default/" +
		strings.ToLower(config.Out().String("kind")) + "s/" + config.Out().String("name"))
}

func configOf(block string, fields Props) Props { return Props{"generateName": "pool", block: fields} }

var (
	ec2       = Props{"region": "eu-west-1", "zone": "a", "ami": "ami-1", "vpcId": "vpc-1", "subnetId": "subnet-1", "securityGroups": []string{"nodes"}}
	openstack = Props{"authUrl": "https://keystone.example.com", "region": "one", "availabilityZone": "nova"}
)

func TestPreviewCatchesMachineMistakes(t *testing.T) {
	anyConfig := func(driver string, values Props) Props {
		return configOf("driverConfig", Props{"driver": driver, "values": values})
	}
	anyCredential := func(values Props) Props {
		return Props{"driverCredentialConfig": Props{"driver": "digitalocean", "values": values}}
	}
	droplet, onEC2 := anyConfig("digitalocean", Props{"sshPort": 22, "backups": true}), configOf("amazonec2Config", ec2)
	providertest.New(t).Catches(t, []providertest.Mistake{
		{
			Name: "an inactive driver", Kind: "MachineConfigV2", Valid: onEC2, AsksServer: true,
			Slip:  Props{"amazonec2Config": nil, "nutanixConfig": Props{"cluster": "one", "vmImage": "ubuntu", "vmNetworks": []string{"lan"}}},
			Warns: `nutanixConfig: the node driver "nutanix" is not active: depend on a CloudCredential or a NodeDriverActivation`,
		},
		{
			Name: "a misspelt driver", Kind: "MachineConfigV2", Valid: droplet, Slip: anyConfig("digitalocaen", nil), AsksServer: true,
			Warns: `driverConfig: the server has no node driver "digitalocaen"; did you mean "digitalocean"?`,
		},
		{
			Name: "a misspelt driver to activate", Kind: "NodeDriverActivation", Valid: Props{"driver": "openstack"}, Slip: Props{"driver": "openstak"},
			AsksServer: true, Warns: `driver: the server has no node driver "openstak"; did you mean "openstack"?`,
		},
		{
			Name: "a misspelt field of any driver", Kind: "MachineConfigV2", Valid: droplet, Slip: anyConfig("digitalocean", Props{"regoin": "ams3"}),
			AsksServer: true, Fails: `driverConfig.values.regoin: is not a field of the driver; did you mean "region"?`,
		},
		{
			Name: "a field of the wrong type", Kind: "MachineConfigV2", Valid: droplet, Slip: anyConfig("digitalocean", Props{"backups": "yes"}),
			AsksServer: true, Fails: "driverConfig.values.backups: must be true or false",
		},
		{
			Name: "a misspelt field of any credential", Kind: "CloudCredential", Valid: anyCredential(Props{"accessToken": "made-up-token"}),
			Slip: anyCredential(Props{"acessToken": "made-up-token"}), AsksServer: true,
			Fails: `driverCredentialConfig.values.acessToken: is not a field of the driver; did you mean "accessToken"?`,
		},
		{
			Name: "two drivers at once", Kind: "MachineConfigV2", Valid: onEC2, Slip: Props{"digitaloceanConfig": Props{}},
			Fails: "digitaloceanConfig: cannot be set together with amazonec2Config",
		},
		{
			Name: "an invalid name", Kind: "MachineConfigV2", Valid: onEC2, Slip: Props{"generateName": "Pool_1"},
			Fails: `generateName: "Pool_1" does not make a valid name`,
		},
	})
}

func TestAnOpenStackLoginTakesAUserNameOrAnID(t *testing.T) {
	s := providertest.New(t)
	s.Create("NodeDriverActivation", Props{"driver": "openstack"})
	byName, byID := openstack.With(Props{"username": "robot"}), openstack.With(Props{"userId": "0123abcd"})
	login := func(config rancher.Object) []string {
		return []string{config.String("username"), config.String("userId")}
	}

	config := s.Create("MachineConfigV2", configOf("openstackConfig", byName))
	require.Equal(t, []string{"robot", ""}, login(liveConfig(s, config)))

	config.MustUp(configOf("openstackConfig", byID))
	require.Equal(t, []string{"", "0123abcd"}, login(liveConfig(s, config)))

	_, err := config.Preview(configOf("openstackConfig", byName.With(byID)))
	require.ErrorContains(t, err, "openstackConfig.userId: cannot be set together with username")
}

func TestVsphereTakesADatastoreClusterABootImageAndAPort(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	fields := Props{"creationType": "legacy", "boot2dockerUrl": "https://images.example.com/boot.iso", "datastoreCluster": "/dc/datastore/fast", "vcenterPort": "8443"}

	config := s.Create("MachineConfigV2", configOf("vsphereConfig", fields))

	require.Subset(t, map[string]any(liveConfig(s, config)), map[string]any(fields))
	config.MustRefresh().MustBeClean(configOf("vsphereConfig", fields.With(Props{"vcenterPort": 8443})))
}

func TestWhatRancherFillsInIsNoDiffAndNoWrite(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	inputs := configOf("amazonec2Config", ec2.With(Props{"openPorts": []string{""}}))
	config := s.Create("MachineConfigV2", inputs)
	s.Eventually("Rancher has annotated it", func() bool {
		return liveConfig(s, config).String("metadata", "annotations", "ownerBindingsCreated") != ""
	})

	config.MustRefresh().MustBeClean(inputs)
	require.Equal(t, "disabled", config.Out().String("amazonec2Config.httpProtocolIpv6"))

	imported, err := s.Import("MachineConfigV2", config.ID)
	require.NoError(t, err)
	require.Nil(t, imported.In().Plain("annotations"), "Rancher's own annotations are not the program's")
}

func TestAPoolKnowsItsConfigThroughAnUpdate(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	config := s.Create("MachineConfigV2", configOf("amazonec2Config", ec2))

	planned := config.MustPreview(configOf("amazonec2Config", ec2.With(Props{"ami": providertest.Unknown}))).Outputs

	require.Equal(t, config.Out().String("name"), planned.String("name"))
	require.Equal(t, "Amazonec2Config", planned.String("kind"))
}

func TestAnEC2KeyPairNeedsItsNameAndItsKey(t *testing.T) {
	t.Parallel()
	config := providertest.New(t).Resource("MachineConfigV2", "nodes")
	instance := Props{"region": "eu-west-1", "zone": "a", "ami": "ami-1", "vpcId": "vpc-1", "subnetId": "subnet-1", "securityGroups": []string{"nodes"}}
	for given, refusal := range map[string]string{"sshKeyContents": "keypairName: is required", "keypairName": "sshKeyContents: is required"} {
		_, err := config.Preview(Props{"generateName": "nodes", "amazonec2Config": instance.With(Props{given: "made-up"})})
		require.ErrorContains(t, err, refusal)
	}
	config.MustPreview(Props{"generateName": "nodes", "amazonec2Config": instance.With(Props{"keypairName": "ops", "sshKeyContents": "made-up"})})
}
