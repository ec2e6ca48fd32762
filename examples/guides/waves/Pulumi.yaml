name: rancher-waves
description: Two clusters that upgrade one after the other, with a snapshot each
runtime: yaml

config:
  release: { type: string, default: v1.34.3+rke2r1 }

resources:
  canary:
    type: rancher2:ClusterV2
    properties:
      kubernetesVersion: ${release}
      snapshotBeforeUpgrade: true
      allowedDisruptions: [restart]

  stores:
    type: rancher2:ClusterV2
    properties:
      kubernetesVersion: ${release}
      snapshotBeforeUpgrade: true
      allowedDisruptions: [restart]
    options:
      dependsOn: ["${canary}"]
