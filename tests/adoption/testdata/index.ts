// A program as a team on @pulumi/rancher2 13 has it. It compiles against that package and against ours.

import * as pulumi from "@pulumi/pulumi";
import * as rancher2 from "@pulumi/rancher2";

const admin = new rancher2.Provider("admin", { timeout: "90s" });
const system = rancher2.getProjectOutput({ clusterId: "local", name: "System" });

const aws = new rancher2.CloudCredential("aws", {
    amazonec2CredentialConfig: { accessKey: "MADEUPACCESSKEY", secretKey: "made-up-secret" },
});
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
});
const cluster = new rancher2.ClusterV2("shop", {
    kubernetesVersion: "v1.34.3+rke2r1",
    cloudCredentialSecretName: aws.id,
    rkeConfig: {
        machineGlobalConfig: "cni: calico\n",
        machinePools: [
            {
                name: "all",
                etcdRole: true,
                controlPlaneRole: true,
                workerRole: true,
                quantity: 3,
                machineConfig: { kind: machines.kind, name: machines.name },
            },
        ],
    },
});

const project = new rancher2.Project("payments", { clusterId: cluster.clusterV1Id }, { provider: admin });
const namespace = new rancher2.Namespace("checkout", { projectId: project.id, labels: { team: "payments" } });
new rancher2.SecretV2("database", {
    clusterId: cluster.clusterV1Id,
    namespace: namespace.name,
    data: { password: "made-up-password" },
});
const user = new rancher2.User("deployer", { username: "deployer", password: pulumi.secret("made-up-long-password") });
new rancher2.ProjectRoleTemplateBinding("deployer", { projectId: project.id, roleTemplateId: "project-member", userId: user.id });
const token = new rancher2.Token("pipeline", { ttl: 86400 });

export const clusterId = cluster.clusterV1Id;
export const namespaceName = namespace.name;
export const systemProject = system.id;
export const brand = rancher2.Setting.get("brand", "ui-pl").value;
export const joinCommand = cluster.clusterRegistrationToken.nodeCommand;
export const kubeconfig = cluster.kubeConfig;
export const pipelineToken = token.token;
