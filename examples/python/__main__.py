"""From an empty Rancher to a cluster, a project and a namespace."""

import pulumi
import pulumi_rancher2 as rancher2

config = pulumi.Config()

# Both providers take the server's address and CA from RANCHER_URL and RANCHER_CA_CERTS.
bootstrap = rancher2.Bootstrap(
    "bootstrap",
    initial_password=config.require_secret("initialPassword"),
    password=config.require_secret("adminPassword"),
    opts=pulumi.ResourceOptions(provider=rancher2.Provider("first-login", bootstrap=True)),
)
as_admin = pulumi.ResourceOptions(
    provider=rancher2.Provider("admin", api_url=bootstrap.url, token_key=bootstrap.token)
)

aws = rancher2.CloudCredential(
    "aws",
    amazonec2_credential_config={
        "access_key": config.require_secret("awsAccessKey"),
        "secret_key": config.require_secret("awsSecretKey"),
    },
    opts=as_admin,
)

machines = rancher2.MachineConfigV2(
    "machines",
    generate_name="shop",
    amazonec2_config={
        "ami": "ami-0123456789abcdef0",
        "region": "eu-west-1",
        "zone": "a",
        "vpc_id": "vpc-01234567",
        "subnet_id": "subnet-01234567",
        "security_groups": ["rancher-nodes"],
    },
    opts=as_admin,
)

shop = rancher2.ClusterV2(
    "shop",
    name="shop",
    kubernetes_version="v1.34.3+rke2r1",
    cloud_credential_secret_name=aws.id,
    rke_config={
        "machine_global_config": pulumi.Output.format(
            "cni: calico\ntls-san: [{0}.example.com]", machines.name
        ),
        "machine_pools": [
            {
                "name": "control-plane",
                "control_plane_role": True,
                "etcd_role": True,
                "quantity": 3,
                "machine_config": {"kind": machines.kind, "name": machines.name},
            },
            {
                "name": "workers",
                "worker_role": True,
                "quantity": 2,
                "machine_config": {"kind": machines.kind, "name": machines.name},
            },
        ],
    },
    opts=as_admin,
)

payments = rancher2.Project(
    "payments",
    cluster_id=shop.cluster_v1_id,
    resource_quota={
        "project_limit": {"limits_cpu": "8", "limits_memory": "16Gi"},
        "namespace_default_limit": {"limits_cpu": "2", "limits_memory": "4Gi"},
    },
    opts=as_admin,
)

rancher2.Namespace("checkout", project_id=payments.id, opts=as_admin)

pulumi.export("kubeconfig", shop.kube_config)
pulumi.export("joinCommand", shop.cluster_registration_token.node_command)
