package cases

import "slices"

var machines = slices.Concat(credentials, machineConfigs, nodeDrivers)

const (
	serviceAccount = `{"type": "service_account", "private_key": "made-up-private-key"}`
	// needsDownload excuses the drivers whose programs are not part of Rancher's own.
	needsDownload = "Rancher has to download the driver"
)

var credentials = []Case{
	credential("amazonec2", Props{"accessKey": "MADEUPACCESSKEY", "secretKey": "made-up-secret-1", "sessionToken": "made-up-session", "defaultRegion": "eu-west-1"},
		Props{"secretKey": "made-up-secret-2", "sessionToken": nil, "defaultRegion": nil}),
	credential("azure", Props{
		"clientId": "made-up-client", "clientSecret": "made-up-secret-1", "subscriptionId": "made-up-subscription",
		"tenantId": "made-up-tenant", "environment": "AzureChinaCloud",
	}, Props{"environment": nil}),
	credential("digitalocean", Props{"accessToken": "made-up-secret-1"}, Props{"accessToken": "made-up-secret-2"}),
	credential("google", Props{"authEncodedJson": serviceAccount}, nil).asAdmin(),
	credential("harvester", Props{"clusterType": "imported", "clusterId": "c-m-harvester", "kubeconfigContent": "kind: Config # made up"},
		Props{"clusterType": "external", "clusterId": nil}).withDownloadedDriver(),
	credential("linode", Props{"token": "made-up-secret-1"}, Props{"token": "made-up-secret-2"}).withDownloadedDriver(),
	credential("nutanix", Props{"endpoint": "prism.example.com", "port": "9441", "username": "robot", "password": "made-up-secret-1"},
		Props{"port": nil}).asAdmin().withDownloadedDriver(),
	credential("openstack", Props{"password": "made-up-secret-1"}, Props{"password": "made-up-secret-2"}).asAdmin(),
	credential("s3", Props{
		"accessKey": "MADEUPACCESSKEY", "secretKey": "made-up-secret-1", "defaultBucket": "backups", "defaultFolder": "etcd",
		"defaultRegion": "eu-west-1", "defaultEndpoint": "s3.example.com", "defaultSkipSslVerify": true,
		"defaultEndpointCa": "-----BEGIN CERTIFICATE-----\nbWFkZSB1cA==\n-----END CERTIFICATE-----\n",
	}, Props{"defaultFolder": nil, "defaultSkipSslVerify": nil}),
	credential("vsphere", Props{"vcenter": "vcenter.example.com", "vcenterPort": "8443", "username": "robot", "password": "made-up-secret-1"},
		Props{"vcenterPort": nil}),
	credential("driver", Props{"driver": "alibaba", "values": Props{"accessKeyId": "MADEUPACCESSKEY", "accessKeySecret": "made-up-secret-1"}},
		Props{"values": Props{"accessKeyId": "MADEUPOTHERKEY", "accessKeySecret": "made-up-secret-2"}}),
}

func credential(driver string, block, edit Props) Case {
	return Case{
		Kind: "CloudCredential", Variant: driver, StandardUser: true,
		Declare: func(s *Stack) (Props, Props) {
			return withMetadata(
				Props{"name": s.Name(driver), "description": "Machines", driver + "CredentialConfig": block},
				Props{"name": s.Name(driver + "-renamed"), driver + "CredentialConfig": block.With(edit)},
			)
		},
		Drift: func(s *Stack, r *Resource) {
			s.Edit("/k8s/clusters/local/api/v1/namespaces/cattle-global-data/secrets/"+r.ID[len("cattle-global-data:"):],
				Props{"metadata": Props{"labels": Props{"tier": "bronze"}}})
		},
		Lookup: func(r *Resource) Props { return Props{"name": r.Out().String("name")} },
	}
}

// asAdmin is for a case that activates a driver.
func (c Case) asAdmin() Case {
	c.StandardUser = false
	return c
}

func (c Case) withDownloadedDriver() Case {
	c.SandboxOnly = needsDownload
	return c
}

var nodeDrivers = []Case{
	{
		Kind: "NodeDriver",
		Declare: func(s *Stack) (Props, Props) {
			driver := Props{"name": s.Name("example"), "active": false, "builtin": false, "url": "https://drivers.example.com/docker-machine-driver-example"}
			return withMetadata(driver.With(Props{
				"checksum": "5d41402abc4b2a76b9719d911017c592", "description": "Example cloud", "externalId": "example-1",
				"uiUrl": "https://drivers.example.com/component.js", "whitelistDomains": []string{"api.example.com"},
			}), driver.With(Props{"description": "Another cloud"}))
		},
		Drift:  func(s *Stack, r *Resource) { s.Edit("/v3/nodedrivers/"+r.ID, Props{"description": "Edited by hand"}) },
		Lookup: func(r *Resource) Props { return Props{"name": r.Out().String("name"), "url": r.Out().String("url")} },
	},
	{
		Kind: "NodeDriver", Variant: "builtin", Stays: true,
		Declare: func(*Stack) (Props, Props) {
			driver := Props{"name": "exoscale", "active": true, "builtin": true, "url": "local://"}
			return withMetadata(driver, driver.With(Props{"description": "Exoscale"}))
		},
	},
	{
		Kind: "NodeDriverActivation", Stays: true,
		Declare: func(*Stack) (Props, Props) {
			return Props{"driver": "exoscale", "active": true}, Props{"driver": "exoscale", "active": false}
		},
		Drift: func(s *Stack, r *Resource) { s.Edit("/v3/nodedrivers/"+r.ID, Props{"active": false}) },
	},
}
