name: rancher-cluster-sync
description: Wait until a cluster answers, and put a namespace in its Default project
runtime: yaml

resources:
  ready:
    type: rancher2:ClusterSync
    properties:
      clusterId: local

  tools:
    type: rancher2:Namespace
    properties:
      projectId: ${ready.defaultProjectId}
