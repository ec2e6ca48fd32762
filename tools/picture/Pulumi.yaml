name: shop
description: The stack in the README's picture
runtime: yaml

config:
  instanceType: { type: string, default: m6i.large }

resources:
  aws:
    type: rancher2:CloudCredential
    properties:
      amazonec2CredentialConfig: { accessKey: not-a-real-key, secretKey: not-a-real-secret }

  servers:
    type: rancher2:MachineConfigV2
    properties:
      generateName: servers
      amazonec2Config:
        ami: ami-0123456789abcdef0
        region: eu-west-1
        zone: a
        vpcId: vpc-01234567
        subnetId: subnet-01234567
        securityGroups: [rancher-nodes]

  workers:
    type: rancher2:MachineConfigV2
    properties:
      generateName: workers
      amazonec2Config:
        ami: ami-0123456789abcdef0
        instanceType: ${instanceType}
        region: eu-west-1
        zone: a
        vpcId: vpc-01234567
        subnetId: subnet-01234567
        securityGroups: [rancher-nodes]

  shop:
    type: rancher2:ClusterV2
    properties:
      name: shop
      kubernetesVersion: v1.34.3+rke2r1
      cloudCredentialSecretName: ${aws.id}
      rkeConfig:
        machinePools:
          - name: servers
            etcdRole: true
            controlPlaneRole: true
            quantity: 3
            machineConfig: { kind: "${servers.kind}", name: "${servers.name}" }
          - name: workers
            workerRole: true
            quantity: 5
            machineConfig: { kind: "${workers.kind}", name: "${workers.name}" }
