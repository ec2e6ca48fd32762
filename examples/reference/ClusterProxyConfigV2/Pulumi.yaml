name: rancher-cluster-proxy-config-v2
description: Let a cluster's own service accounts reach it through Rancher
runtime: yaml

resources:
  builds:
    type: rancher2:Cluster

  serviceAccounts:
    type: rancher2:ClusterProxyConfigV2
    properties:
      clusterId: ${builds.id}
      enabled: true
