name: rancher-cluster-driver
description: Add a driver for a hosted Kubernetes service
runtime: yaml

resources:
  hosted:
    type: rancher2:ClusterDriver
    properties:
      url: https://drivers.example.com/kontainer-engine-driver-example
      active: true
      builtin: false
