name: rancher-own-machines
description: A cluster for machines of your own, and the commands that join them
runtime: yaml

resources:
  lab:
    type: rancher2:ClusterV2
    properties:
      kubernetesVersion: v1.34.3+rke2r1
      rkeConfig:
        machineGlobalConfigObject:
          cni: calico
          kube-apiserver-arg: [audit-log-maxage=30]
        chartValuesObject:
          rke2-calico:
            felixConfiguration: { wireguardEnabled: true }

variables:
  server:
    fn::invoke:
      function: rancher2:getJoinCommand
      arguments:
        clusterId: ${lab.clusterV1Id}
        roles: [etcd, controlplane]
        internalAddress: eth1
  worker:
    fn::invoke:
      function: rancher2:getJoinCommand
      arguments:
        clusterId: ${lab.clusterV1Id}
        roles: [worker]
        labels: { rack: a1 }

outputs:
  serverCommand: ${server.command}
  workerCommand: ${worker.command}
