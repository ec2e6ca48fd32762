name: rancher-get-kubernetes-versions
description: Keep a cluster on the newest patch release of Kubernetes 1.34
runtime: yaml

variables:
  offered:
    fn::invoke:
      function: rancher2:getKubernetesVersions
      arguments:
        range: "1.34"

resources:
  staging:
    type: rancher2:ClusterV2
    properties:
      kubernetesVersion: ${offered.latest}
