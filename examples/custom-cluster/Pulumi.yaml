name: rancher-custom-cluster
description: A cluster for your own machines, a project and a namespace, with no cloud account
runtime: yaml

# The default provider reads RANCHER_URL and RANCHER_TOKEN_KEY.
resources:
  shop:
    type: rancher2:ClusterV2
    properties:
      kubernetesVersion: v1.34.3+rke2r1
      rkeConfig:
        machineGlobalConfig: "cni: calico"

  # The new cluster cannot hold a namespace until machines join it, so these go in Rancher's own.
  payments:
    type: rancher2:Project
    properties:
      clusterId: local
      resourceQuota:
        projectLimit: { limitsCpu: "8", limitsMemory: 16Gi }
        namespaceDefaultLimit: { limitsCpu: "2", limitsMemory: 4Gi }

  checkout:
    type: rancher2:Namespace
    properties:
      projectId: ${payments.id}

outputs:
  kubeconfig: ${shop.kubeConfig}
  joinCommand: ${shop.clusterRegistrationToken.nodeCommand}
