name: rancher-machine-replacement
description: Replace one broken machine of a pool
runtime: yaml

config:
  pooledClusterId: { type: string }
  brokenMachine: { type: string }

resources:
  badDisk:
    type: rancher2:MachineReplacement
    properties:
      clusterId: ${pooledClusterId}
      machineName: ${brokenMachine}

outputs:
  successor: ${badDisk.successorName}
