// From an empty Rancher to a cluster, a project and a namespace.

import * as pulumi from "@pulumi/pulumi";
import * as rancher2 from "@pulumi/rancher2";

const config = new pulumi.Config();

// Both providers take the server's address and CA from RANCHER_URL and RANCHER_CA_CERTS.
const bootstrap = new rancher2.Bootstrap("bootstrap", {
    initialPassword: config.requireSecret("initialPassword"),
    password: config.requireSecret("adminPassword"),
}, { provider: new rancher2.Provider("first-login", { bootstrap: true }) });

const provider = new rancher2.Provider("admin", { apiUrl: bootstrap.url, tokenKey: bootstrap.token });

const aws = new rancher2.CloudCredential("aws", {
    amazonec2CredentialConfig: {
        accessKey: config.requireSecret("awsAccessKey"),
        secretKey: config.requireSecret("awsSecretKey"),
    },
}, { provider });

const machines = new rancher2.MachineConfigV2("machines", {
    generateName: "shop",
    amazonec2Config: {
        ami: "ami-0123456789abcdef0",
        region: "eu-west-1",
        zone: "a",
        vpcId: "vpc-01234567",
        subnetId: "subnet-01234567",
        securityGroups: ["rancher-nodes"],
    },
}, { provider });
const machineConfig = { kind: machines.kind, name: machines.name };

const shop = new rancher2.ClusterV2("shop", {
    name: "shop",
    kubernetesVersion: "v1.34.3+rke2r1",
    cloudCredentialSecretName: aws.id,
    rkeConfig: {
        machineGlobalConfig: pulumi.interpolate`cni: calico\ntls-san: [${machines.name}.example.com]`,
        machinePools: [
            { name: "control-plane", controlPlaneRole: true, etcdRole: true, quantity: 3, machineConfig },
            { name: "workers", workerRole: true, quantity: 2, machineConfig },
        ],
    },
}, { provider });

const payments = new rancher2.Project("payments", {
    clusterId: shop.clusterV1Id,
    resourceQuota: {
        projectLimit: { limitsCpu: "8", limitsMemory: "16Gi" },
        namespaceDefaultLimit: { limitsCpu: "2", limitsMemory: "4Gi" },
    },
}, { provider });

new rancher2.Namespace("checkout", { projectId: payments.id }, { provider });

export const kubeconfig: pulumi.Output<string> = shop.kubeConfig;
export const joinCommand: pulumi.Output<string | undefined> = shop.clusterRegistrationToken.nodeCommand;
