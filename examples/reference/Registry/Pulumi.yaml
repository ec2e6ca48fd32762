name: rancher-registry
description: Let every namespace of a project pull from a private registry
runtime: yaml

config:
  registryPassword: { type: string, secret: true }

resources:
  shop:
    type: rancher2:Project
    properties:
      clusterId: local

  images:
    type: rancher2:Registry
    properties:
      projectId: ${shop.id}
      registries:
        - address: registry.example.com
          username: puller
          password: ${registryPassword}
