name: rancher-ec2
description: An RKE2 cluster on EC2, made with temporary AWS keys
runtime: yaml

config:
  awsAccessKey: { type: string, secret: true }
  awsSecretKey: { type: string, secret: true }
  awsSessionToken: { type: string, secret: true }

resources:
  # All three values go here and none in the machine config, so that new ones replace no machine.
  aws:
    type: rancher2:CloudCredential
    properties:
      amazonec2CredentialConfig:
        accessKey: ${awsAccessKey}
        secretKey: ${awsSecretKey}
        sessionToken: ${awsSessionToken}

  machines:
    type: rancher2:MachineConfigV2
    properties:
      generateName: shop
      amazonec2Config:
        ami: ami-0123456789abcdef0
        instanceType: m6i.large
        region: eu-west-1
        zone: a
        vpcId: vpc-01234567
        subnetId: subnet-01234567
        securityGroups: [rancher-nodes]
        iamInstanceProfile: rancher-nodes

  shop:
    type: rancher2:ClusterV2
    properties:
      kubernetesVersion: v1.34.3+rke2r1
      cloudCredentialSecretName: ${aws.id}
      rkeConfig:
        machinePools:
          - name: servers
            etcdRole: true
            controlPlaneRole: true
            quantity: 3
            machineConfig:
              kind: ${machines.kind}
              name: ${machines.name}
          - name: workers
            workerRole: true
            autoscalingMinSize: 2
            autoscalingMaxSize: 10
            drainBeforeDelete: true
            machineConfig:
              kind: ${machines.kind}
              name: ${machines.name}

outputs:
  kubeconfig: ${shop.kubeConfig}
