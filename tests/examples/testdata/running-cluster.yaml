# What some examples take as a setting: a cluster that runs, is Harvester, and has a snapshot.
resources:
  running:
    type: rancher2:ClusterV2
    properties:
      name: running
      kubernetesVersion: v1.34.3+rke2r1
      labels: { provider.cattle.io: harvester }
      waitFor: ready
  earlier:
    type: rancher2:EtcdSnapshot
    properties:
      clusterId: ${running.clusterV1Id}

variables:
  harvesterClusterId: ${running.clusterV1Id}
  runningClusterId: ${earlier.clusterId}
