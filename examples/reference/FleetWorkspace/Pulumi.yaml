name: rancher-fleet-workspace
description: A workspace that keeps some clusters and their repositories apart
runtime: yaml

resources:
  edge:
    type: rancher2:FleetWorkspace
