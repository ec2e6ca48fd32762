name: rancher-backup
description: One backup of Rancher, on a volume of its own cluster
runtime: yaml

resources:
  operator:
    type: rancher2:AppV2
    properties:
      clusterId: local
      repoName: rancher-charts
      chartName: rancher-backup
      valuesObject:
        persistence: { enabled: true, storageClass: standard }

  beforeUpgrade:
    type: rancher2:RancherBackup
    properties:
      resourceSetName: rancher-resource-set-full
    options:
      dependsOn: ["${operator}"]

outputs:
  file: ${beforeUpgrade.filename}
