name: rancher-fleet
description: Deploy a private Git repository to a group of clusters
runtime: yaml

config:
  gitPassword: { type: string, secret: true }

resources:
  stores:
    type: rancher2:FleetWorkspace

  # A workspace is a namespace of Rancher's own cluster.
  login:
    type: rancher2:SecretV2
    properties:
      clusterId: local
      namespace: ${stores.name}
      type: kubernetes.io/basic-auth
      data:
        username: fleet
        password: ${gitPassword}

  europe:
    type: rancher2:FleetClusterGroup
    properties:
      workspace: ${stores.name}
      selector:
        matchLabels: { region: europe }

  checkout:
    type: rancher2:FleetGitRepo
    properties:
      workspace: ${stores.name}
      repo: https://git.example.com/stores/checkout
      branch: main
      clientSecretName: ${login.name}
      targets:
        - clusterGroup: ${europe.name}

outputs:
  commit: ${checkout.commit}
