name: rancher-cluster-v2
description: An RKE2 cluster for machines of your own, which join it with the command that this outputs
runtime: yaml

resources:
  shop:
    type: rancher2:ClusterV2
    properties:
      kubernetesVersion: v1.34.3+rke2r1
      snapshotBeforeUpgrade: true
      allowedDisruptions: [restart]
      rkeConfig:
        machineGlobalConfigObject:
          cni: calico
        etcd:
          snapshotScheduleCron: 0 */6 * * *
          snapshotRetention: 8

outputs:
  joinCommand: ${shop.clusterRegistrationToken.nodeCommand}
