name: rancher-node-maintenance
description: Keep a node drained until the resource is removed
runtime: yaml

config:
  pooledClusterId: { type: string }
  nodeToPatch: { type: string }

resources:
  patching:
    type: rancher2:NodeMaintenance
    properties:
      clusterId: ${pooledClusterId}
      nodeName: ${nodeToPatch}
      deleteEmptyDirData: true
