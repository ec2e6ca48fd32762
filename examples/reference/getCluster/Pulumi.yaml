name: rancher-get-cluster
description: Find a cluster's ID, its System project and the authority of its API server
runtime: yaml

variables:
  cluster:
    fn::invoke:
      function: rancher2:getCluster
      arguments:
        name: local

outputs:
  clusterId: ${cluster.id}
  systemProjectId: ${cluster.systemProjectId}
  caCert: ${cluster.caCert}
