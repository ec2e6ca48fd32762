name: rancher-storage-class-v2
description: Encrypted EBS volumes that can grow
runtime: yaml

resources:
  encrypted:
    type: rancher2:StorageClassV2
    properties:
      clusterId: local
      k8sProvisioner: ebs.csi.aws.com
      parameters: { type: gp3, encrypted: "true" }
      allowVolumeExpansion: true
      volumeBindingMode: WaitForFirstConsumer
