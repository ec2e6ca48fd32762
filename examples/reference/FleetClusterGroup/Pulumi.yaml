name: rancher-fleet-cluster-group
description: Group the clusters that carry a label
runtime: yaml

resources:
  production:
    type: rancher2:FleetClusterGroup
    properties:
      selector:
        matchLabels: { env: production }
