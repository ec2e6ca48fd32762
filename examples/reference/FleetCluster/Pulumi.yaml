name: rancher-fleet-cluster
description: Put a cluster in the last wave, and hold back its deployments
runtime: yaml

resources:
  frozen:
    type: rancher2:FleetCluster
    properties:
      clusterId: local
      labels: { wave: last }
      paused: true
