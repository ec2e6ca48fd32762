name: rancher-kubeconfig
description: A kubeconfig for a week, which a run in its last two days renews
runtime: yaml

resources:
  deployer:
    type: rancher2:Kubeconfig
    properties:
      clusterIds: [local]
      ttl: 604800
      renewBefore: 172800

outputs:
  kubeconfig: ${deployer.kubeConfig}
  expiresAt: ${deployer.expiresAt}
