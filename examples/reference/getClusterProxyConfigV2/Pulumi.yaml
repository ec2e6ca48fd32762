name: rancher-get-cluster-proxy-config-v2
description: Ask whether a cluster's service accounts may reach it through Rancher
runtime: yaml

variables:
  cluster:
    fn::invoke:
      function: rancher2:getCluster
      arguments:
        name: builds
  proxy:
    fn::invoke:
      function: rancher2:getClusterProxyConfigV2
      arguments:
        clusterId: ${cluster.id}

outputs:
  enabled: ${proxy.enabled}
