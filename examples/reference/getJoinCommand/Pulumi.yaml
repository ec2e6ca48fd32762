name: rancher-get-join-command
description: The command for a worker that only GPU workloads may use
runtime: yaml

resources:
  training:
    type: rancher2:ClusterV2
    properties:
      kubernetesVersion: v1.34.3+rke2r1

variables:
  gpuWorker:
    fn::invoke:
      function: rancher2:getJoinCommand
      arguments:
        clusterId: ${training.clusterV1Id}
        roles: [worker]
        labels: { accelerator: gpu }
        taints:
          - { key: accelerator, value: gpu, effect: NoSchedule }

outputs:
  command: ${gpuWorker.command}
