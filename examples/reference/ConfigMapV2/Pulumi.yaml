name: rancher-config-map-v2
description: A config map in the default namespace
runtime: yaml

resources:
  settings:
    type: rancher2:ConfigMapV2
    properties:
      clusterId: local
      namespace: default
      data:
        region: eu-west-1
