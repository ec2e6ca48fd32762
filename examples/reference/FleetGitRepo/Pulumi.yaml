name: rancher-fleet-git-repo
description: Deploy a folder of a Git repository to every production cluster
runtime: yaml

resources:
  baseline:
    type: rancher2:FleetGitRepo
    properties:
      repo: https://git.example.com/platform/baseline
      branch: main
      paths: [policies]
      targets:
        - clusterSelector:
            matchLabels: { env: production }
