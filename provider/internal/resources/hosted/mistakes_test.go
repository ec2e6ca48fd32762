package hosted_test

import (
	"testing"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
)

func TestPreviewCatchesMistakes(t *testing.T) {
	t.Parallel()
	eks := func(changes Props) Props {
		return Props{"eksConfigV2": Props{"cloudCredentialId": providertest.Unknown, "kubernetesVersion": "1.34"}.With(changes)}
	}
	gke := func(changes Props) Props {
		return Props{"gkeConfigV2": Props{
			"googleCredentialSecret": providertest.Unknown, "name": "shop", "projectId": "made-up", "zone": "europe-west1-b", "kubernetesVersion": "1.34",
		}.With(changes)}
	}
	private := func(nodes any) Props {
		return gke(Props{"privateClusterConfig": Props{"masterIpv4CidrBlock": "172.16.0.0/28", "enablePrivateEndpoint": true, "enablePrivateNodes": nodes}})
	}
	endpoint := Props{"caCerts": "-----BEGIN CERTIFICATE-----\nbWFkZSB1cA==\n-----END CERTIFICATE-----\n"}
	const template = "PodSecurityAdmissionConfigurationTemplate"
	baseline := Props{"defaults": Props{"enforce": "baseline"}, "exemptions": Props{"namespaces": []string{"kube-system"}}}

	providertest.New(t).Catches(t, []providertest.Mistake{
		{
			Name: "RKE1's Docker folder", Kind: "Cluster", Valid: Props{"dockerRootDir": "/var/lib/docker"}, Slip: Props{"dockerRootDir": "/data/docker"},
			Fails: "dockerRootDir: can no longer be set: it was for RKE1; use a ClusterV2 with rkeConfig.dataDirectories",
		},
		{
			Name: "RKE1's Windows switch", Kind: "Cluster", Valid: Props{"windowsPreferedCluster": false}, Slip: Props{"windowsPreferedCluster": true},
			Fails: "windowsPreferedCluster: can no longer be set: it was for RKE1; Windows workers join a ClusterV2",
		},
		{Name: "a driver", Kind: "Cluster", Valid: Props{}, Slip: Props{"driver": "imported"}, Warns: "driver: is deprecated"},
		{Name: "two kinds", Kind: "Cluster", Valid: eks(nil), Slip: Props{"k3sConfig": Props{}}, Fails: "k3sConfig: cannot be set together with eksConfigV2"},
		{
			Name: "no version", Kind: "Cluster", Valid: eks(Props{"imported": true, "kubernetesVersion": nil}), Slip: eks(Props{"kubernetesVersion": nil}),
			Fails: "eksConfigV2.kubernetesVersion: is required unless imported is true",
		},
		{
			Name: "no way in", Kind: "Cluster", Valid: eks(Props{"publicAccess": false, "privateAccess": providertest.Unknown}), Slip: eks(Props{"publicAccess": false}),
			Fails: "eksConfigV2.privateAccess: must be true when publicAccess is false",
		},
		{
			Name: "security groups without subnets", Kind: "Cluster", Fails: "eksConfigV2.subnets: is required with securityGroups",
			Valid: eks(Props{"securityGroups": []string{"sg-1"}, "subnets": providertest.Unknown}), Slip: eks(Props{"securityGroups": []string{"sg-1"}}),
		},
		{
			Name: "a node group twice", Kind: "Cluster", Valid: eks(nil), Slip: eks(Props{"nodeGroups": []Props{{"name": "a"}, {"name": "a"}}}),
			Fails: `eksConfigV2.nodeGroups[1].name: "a" is already the name of element 0`,
		},
		{Name: "a region and a zone", Kind: "Cluster", Valid: gke(nil), Slip: gke(Props{"region": "europe-west1"}), Fails: "exactly one of region and zone"},
		{
			Name: "a private endpoint for public nodes", Kind: "Cluster", Valid: private(providertest.Unknown), Slip: private(false),
			Fails: "gkeConfigV2.privateClusterConfig.enablePrivateNodes: must be true with enablePrivateEndpoint",
		},
		{
			Name: "an authorized endpoint in a cloud", Kind: "Cluster", Valid: eks(nil), Slip: Props{"clusterAuthEndpoint": Props{}},
			Fails: "clusterAuthEndpoint: cannot be enabled together with eksConfigV2",
		},
		{
			Name: "an authority without a host", Kind: "Cluster", Fails: "clusterAuthEndpoint.fqdn: is required with caCerts",
			Valid: Props{"clusterAuthEndpoint": endpoint.With(Props{"fqdn": providertest.Unknown})}, Slip: Props{"clusterAuthEndpoint": endpoint},
		},
		{
			Name: "a misspelt standard", Kind: template, Valid: baseline, Slip: Props{"defaults": Props{"enforce": "restrictd"}},
			Fails: `defaults.enforce: "restrictd" is not one of privileged, baseline, restricted; did you mean "restricted"?`,
		},
		{
			Name: "an invalid namespace", Kind: template, Valid: baseline, Slip: Props{"exemptions": Props{"namespaces": []string{"Kube System"}}},
			Fails: `exemptions.namespaces[0]: "Kube System" is not a valid name`,
		},
	})
}
