name: rancher-cluster
description: Register a cluster that exists. Run the command that this outputs against it
runtime: yaml

resources:
  legacy:
    type: rancher2:Cluster
    properties:
      description: Built with kubeadm

outputs:
  importCommand: ${legacy.clusterRegistrationToken.command}
