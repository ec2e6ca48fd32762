name: rancher-machine-config-v2
description: EC2 instances for a pool, which refers to the config by its kind and name
runtime: yaml

resources:
  workers:
    type: rancher2:MachineConfigV2
    properties:
      generateName: workers
      waitFor: ready # an edit ends when the pools that use the config have their new machines
      amazonec2Config:
        ami: ami-0123456789abcdef0
        instanceType: m6i.large
        region: eu-west-1
        zone: a
        vpcId: vpc-01234567
        subnetId: subnet-01234567
        securityGroups: [rancher-nodes]

outputs:
  kind: ${workers.kind}
  configName: ${workers.name}
