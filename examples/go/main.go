// From an empty Rancher to a cluster, a project and a namespace.
package main

import (
	"github.com/pulumi/pulumi-rancher2/sdk/v14/go/rancher2"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi/config"
)

func main() { pulumi.Run(program) }

func program(ctx *pulumi.Context) error {
	admin, err := logIn(ctx)
	if err != nil {
		return err
	}
	asAdmin := pulumi.Provider(admin)

	shop, err := newCluster(ctx, asAdmin)
	if err != nil {
		return err
	}
	ctx.Export("kubeconfig", shop.KubeConfig)
	ctx.Export("joinCommand", shop.ClusterRegistrationToken.NodeCommand())

	payments, err := rancher2.NewProject(ctx, "payments", &rancher2.ProjectArgs{
		ClusterId: shop.ClusterV1Id,
		ResourceQuota: rancher2.ProjectResourceQuotaArgs{
			ProjectLimit: rancher2.ProjectResourceQuotaProjectLimitArgs{
				LimitsCpu:    pulumi.String("8"),
				LimitsMemory: pulumi.String("16Gi"),
			},
			NamespaceDefaultLimit: rancher2.ProjectResourceQuotaNamespaceDefaultLimitArgs{
				LimitsCpu:    pulumi.String("2"),
				LimitsMemory: pulumi.String("4Gi"),
			},
		},
	}, asAdmin)
	if err != nil {
		return err
	}
	_, err = rancher2.NewNamespace(ctx, "checkout", &rancher2.NamespaceArgs{ProjectId: payments.ID()}, asAdmin)
	return err
}

// logIn sets the admin's password, and returns a provider that acts as the admin.
// Both providers take the server's address and CA from RANCHER_URL and RANCHER_CA_CERTS.
func logIn(ctx *pulumi.Context) (*rancher2.Provider, error) {
	firstLogin, err := rancher2.NewProvider(ctx, "first-login", &rancher2.ProviderArgs{Bootstrap: pulumi.Bool(true)})
	if err != nil {
		return nil, err
	}
	bootstrap, err := rancher2.NewBootstrap(ctx, "bootstrap", &rancher2.BootstrapArgs{
		InitialPassword: config.RequireSecret(ctx, "initialPassword"),
		Password:        config.RequireSecret(ctx, "adminPassword"),
	}, pulumi.Provider(firstLogin))
	if err != nil {
		return nil, err
	}
	return rancher2.NewProvider(ctx, "admin", &rancher2.ProviderArgs{ApiUrl: bootstrap.Url, TokenKey: bootstrap.Token})
}

// newCluster declares a cluster on EC2, with a control-plane pool and a worker pool.
func newCluster(ctx *pulumi.Context, asAdmin pulumi.ResourceOption) (*rancher2.ClusterV2, error) {
	aws, err := rancher2.NewCloudCredential(ctx, "aws", &rancher2.CloudCredentialArgs{
		Amazonec2CredentialConfig: rancher2.CloudCredentialAmazonec2CredentialConfigArgs{
			AccessKey: config.RequireSecret(ctx, "awsAccessKey"),
			SecretKey: config.RequireSecret(ctx, "awsSecretKey"),
		},
	}, asAdmin)
	if err != nil {
		return nil, err
	}

	machines, err := rancher2.NewMachineConfigV2(ctx, "machines", &rancher2.MachineConfigV2Args{
		GenerateName: pulumi.String("shop"),
		Amazonec2Config: rancher2.MachineConfigV2Amazonec2ConfigArgs{
			Ami:            pulumi.String("ami-0123456789abcdef0"),
			Region:         pulumi.String("eu-west-1"),
			Zone:           pulumi.String("a"),
			VpcId:          pulumi.String("vpc-01234567"),
			SubnetId:       pulumi.String("subnet-01234567"),
			SecurityGroups: pulumi.ToStringArray([]string{"rancher-nodes"}),
		},
	}, asAdmin)
	if err != nil {
		return nil, err
	}
	machineConfig := rancher2.ClusterV2RkeConfigMachinePoolMachineConfigArgs{Kind: machines.Kind, Name: machines.Name}

	return rancher2.NewClusterV2(ctx, "shop", &rancher2.ClusterV2Args{
		Name:                      pulumi.String("shop"),
		KubernetesVersion:         pulumi.String("v1.34.3+rke2r1"),
		CloudCredentialSecretName: aws.ID(),
		RkeConfig: rancher2.ClusterV2RkeConfigArgs{
			MachineGlobalConfig: pulumi.Sprintf("cni: calico\ntls-san: [%s.example.com]", machines.Name),
			MachinePools: rancher2.ClusterV2RkeConfigMachinePoolArray{
				rancher2.ClusterV2RkeConfigMachinePoolArgs{
					Name:             pulumi.String("control-plane"),
					ControlPlaneRole: pulumi.Bool(true),
					EtcdRole:         pulumi.Bool(true),
					Quantity:         pulumi.Int(3),
					MachineConfig:    machineConfig,
				},
				rancher2.ClusterV2RkeConfigMachinePoolArgs{
					Name:          pulumi.String("workers"),
					WorkerRole:    pulumi.Bool(true),
					Quantity:      pulumi.Int(2),
					MachineConfig: machineConfig,
				},
			},
		},
	}, asAdmin)
}
