name: rancher-app-v2
description: Install a chart from Rancher's own repository, with its CRDs
runtime: yaml

resources:
  backup:
    type: rancher2:AppV2
    properties:
      clusterId: local
      repoName: rancher-charts
      chartName: rancher-backup
      name: rancher-backup
      namespace: cattle-resources-system
      valuesObject:
        persistence: { enabled: true, size: 2Gi }
