name: rancher-adopt
description: Take over the project named platform, or make it if there is none
runtime: yaml

resources:
  adopting:
    type: pulumi:providers:rancher2
    properties:
      adoptExisting: true

  platform:
    type: rancher2:Project
    properties:
      clusterId: local
      name: platform
    options:
      provider: ${adopting}
