name: rancher-catalog-v2
description: Add a Helm repository to a cluster
runtime: yaml

resources:
  charts:
    type: rancher2:CatalogV2
    properties:
      clusterId: local
      url: https://charts.example.com
