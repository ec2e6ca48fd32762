name: rancher-harvester-kubeconfig
description: A guest cluster that gets its load balancers and volumes from Harvester
runtime: yaml

config:
  harvesterClusterId: { type: string }

resources:
  access:
    type: rancher2:HarvesterKubeconfig
    properties:
      clusterId: ${harvesterClusterId}
      namespace: default
      serviceAccountName: guest

  guest:
    type: rancher2:ClusterV2
    properties:
      kubernetesVersion: v1.34.3+rke2r1
      rkeConfig:
        machineSelectorConfigs:
          - configObject:
              cloud-provider-name: harvester
              cloud-provider-config: ${access.kubeConfig}
