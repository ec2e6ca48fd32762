name: rancher-get-cluster-v2
description: Find the ID that other resources take for a provisioned cluster
runtime: yaml

variables:
  shop:
    fn::invoke:
      function: rancher2:getClusterV2
      arguments:
        name: shop

outputs:
  clusterId: ${shop.clusterV1Id}
  version: ${shop.kubernetesVersion}
