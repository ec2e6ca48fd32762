name: rancher-safe-previews
description: A cluster whose nodes restart only while the setting maintenance is on
runtime: yaml

config:
  maintenance: { type: boolean, default: false }

resources:
  careful:
    type: pulumi:providers:rancher2
    properties:
      disruptionPolicy: deny

  shop:
    type: rancher2:ClusterV2
    properties:
      kubernetesVersion: v1.34.3+rke2r1
      allowDisruption: ${maintenance}
    options:
      provider: ${careful}
