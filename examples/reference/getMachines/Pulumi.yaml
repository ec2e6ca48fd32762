name: rancher-get-machines
description: List the workers of a cluster, with their nodes and health
runtime: yaml

config:
  pooledClusterId: { type: string }

variables:
  workers:
    fn::invoke:
      function: rancher2:getMachines
      arguments:
        clusterId: ${pooledClusterId}
        role: worker

outputs:
  machines: ${workers.machines}
