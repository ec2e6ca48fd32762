name: rancher-restore
description: Restore a snapshot into the cluster that it was taken of
runtime: yaml

resources:
  shop:
    type: rancher2:ClusterV2
    properties:
      kubernetesVersion: v1.34.3+rke2r1
      rkeConfig:
        etcdSnapshotRestore:
          name: shop-on-demand-shop-servers-1767225600-s3
          restoreRkeConfig: none
          generation: 1 # raise it to restore the same snapshot again
