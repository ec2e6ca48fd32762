name: rancher-get-etcd-snapshots
description: List the snapshots that a cluster can be restored from
runtime: yaml

config:
  runningClusterId: { type: string }

variables:
  restorable:
    fn::invoke:
      function: rancher2:getEtcdSnapshots
      arguments:
        clusterId: ${runningClusterId}

outputs:
  snapshots: ${restorable.snapshots}
