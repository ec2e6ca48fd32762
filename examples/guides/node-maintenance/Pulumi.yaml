name: rancher-node-maintenance
description: List a cluster's machines, drain one node and replace one machine
runtime: yaml

config:
  pooledClusterId: { type: string }
  nodeToPatch: { type: string }
  brokenMachine: { type: string }

variables:
  workers:
    fn::invoke:
      function: rancher2:getMachines
      arguments:
        clusterId: ${pooledClusterId}
        pool: workers

resources:
  # Remove this to put the node back in service.
  patching:
    type: rancher2:NodeMaintenance
    properties:
      clusterId: ${pooledClusterId}
      nodeName: ${nodeToPatch}
      deleteEmptyDirData: true
      allowDisruption: true

  badDisk:
    type: rancher2:MachineReplacement
    properties:
      clusterId: ${pooledClusterId}
      machineName: ${brokenMachine}
      allowDisruption: true

outputs:
  machines: ${workers.machines}
  successor: ${badDisk.successorName}
