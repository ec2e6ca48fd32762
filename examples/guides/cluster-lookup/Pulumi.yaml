name: rancher-cluster-lookup
description: Two kubeconfigs for a cluster that another stack owns
runtime: yaml

variables:
  cluster:
    fn::invoke:
      function: rancher2:getCluster
      arguments:
        name: local

resources:
  deployer:
    type: rancher2:Kubeconfig
    properties:
      clusterIds:
        - ${cluster.id}

outputs:
  withProvidersToken: ${cluster.kubeConfig}
  withOwnToken: ${deployer.kubeConfig}
