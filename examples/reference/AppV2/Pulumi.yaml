name: rancher-app-v2
description: Install a chart from Rancher's own repository, with its CRDs
runtime: yaml

resources:
  logging:
    type: rancher2:AppV2
    properties:
      clusterId: local
      repoName: rancher-charts
      chartName: rancher-logging
      name: rancher-logging
      namespace: cattle-logging-system
      valuesObject:
        systemdLogPath: /var/log/journal
