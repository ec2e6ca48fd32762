name: rancher-etcd-snapshot
description: Take a snapshot of a running cluster for each release
runtime: yaml

config:
  runningClusterId: { type: string }

resources:
  beforeRelease:
    type: rancher2:EtcdSnapshot
    properties:
      clusterId: ${runningClusterId}
      triggers: { release: "4.2" }

outputs:
  snapshotName: ${beforeRelease.name}
