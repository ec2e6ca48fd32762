# What some examples take as a setting: a cluster that runs, is Harvester, and has a snapshot, and one with pools.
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
  pooled:
    type: rancher2:ClusterV2
    properties:
      name: pooled
      kubernetesVersion: v1.34.3+rke2r1
      rkeConfig:
        machinePools:
          - { name: servers, etcdRole: true, controlPlaneRole: true, machineConfig: { kind: DigitaloceanConfig, name: small } }
          - { name: workers, workerRole: true, quantity: 2, machineConfig: { kind: DigitaloceanConfig, name: small } }

variables:
  pooledClusterId: ${pooled.clusterV1Id}
  nodeToPatch: pooled-workers-1
  brokenMachine: pooled-workers-2
  harvesterClusterId: ${running.clusterV1Id}
  runningClusterId: ${earlier.clusterId}
