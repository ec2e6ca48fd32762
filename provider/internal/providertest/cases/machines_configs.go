package cases

import (
	"strings"

	declared "github.com/pulumi/pulumi-rancher2/provider/internal/resources/machines"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

var machineConfigs = []Case{
	machineConfig("amazonec2", nil, Props{"rootSize": nil, "instanceType": "m7i.large", "monitoring": false, "openPorts": nil}),
	machineConfig("azure", Props{"privateAddressOnly": nil}, Props{"size": "Standard_D4_v5", "nsg": nil}),
	machineConfig("digitalocean", nil, Props{"size": nil, "backups": nil}),
	machineConfig("google", nil, Props{"machineType": "n2-standard-4", "preemptable": false}).withDriver("google"),
	machineConfig("harvester", nil, Props{"cpuCount": "8", "imageName": nil}).withDownloadedDriver(),
	machineConfig("linode", nil, Props{"region": "eu-west"}).withDownloadedDriver(),
	machineConfig("nutanix", nil, Props{"vmMem": "8192"}).withDriver("nutanix").withDownloadedDriver(),
	machineConfig("openstack", Props{"userId": nil}, Props{"username": nil, "userId": "made-up-user"}).withDriver("openstack"),
	machineConfig("vsphere", nil, Props{"datastore": nil, "vcenterPort": "8443"}),
	configCase("driver",
		Props{"driver": "exoscale", "values": Props{"instanceProfile": "Large", "diskSize": 40, "securityGroup": []string{"nodes"}}},
		Props{"values": Props{"instanceProfile": "Large", "diskSize": 80}}).withDriver("exoscale"),
}

// machineConfig declares every property of a driver's block, since these hundreds of options are all alike.
func machineConfig(driver string, except, edit Props) Case {
	block := Props{}
	for _, field := range shape.Of[declared.MachineConfigV2Args]().Child(driver + "Config").Fields {
		switch {
		case field.Kind == shape.Bool:
			block[field.Name] = true
		case field.Kind == shape.List:
			block[field.Name] = []string{"first-" + field.Name, "second-" + field.Name}
		case len(field.Enum) > 0:
			block[field.Name] = field.Enum[len(field.Enum)-1]
		default:
			block[field.Name] = field.Name + "-of-" + driver + "."
		}
	}
	return configCase(driver, block.With(except), edit)
}

func configCase(driver string, block, edit Props) Case {
	return Case{
		Kind: "MachineConfigV2", Variant: driver, StandardUser: true,
		Declare: func(*Stack) (Props, Props) {
			config := Props{"generateName": driver, "fleetNamespace": "fleet-default", "waitFor": "ready"}
			return withMetadata(config.With(Props{driver + "Config": block}), config.With(Props{driver + "Config": block.With(edit)}))
		},
		Drift: func(s *Stack, r *Resource) {
			plural := strings.ToLower(r.Out().String("kind")) + "s"
			s.Edit("/k8s/clusters/local/apis/rke-machine-config.cattle.io/v1/namespaces/fleet-default/"+plural+"/"+r.Out().String("name"),
				Props{"metadata": Props{"labels": Props{"tier": "bronze"}}})
		},
	}
}

// withDriver activates a driver that a new Rancher has inactive.
func (c Case) withDriver(driver string) Case {
	declare := c.Declare
	c.Declare = func(s *Stack) (Props, Props) {
		s.Create("NodeDriverActivation", Props{"driver": driver})
		return declare(s)
	}
	return c.asAdmin()
}
