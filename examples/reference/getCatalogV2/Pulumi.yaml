name: rancher-get-catalog-v2
description: Find where a chart repository of Rancher's own leads
runtime: yaml

variables:
  charts:
    fn::invoke:
      function: rancher2:getCatalogV2
      arguments:
        clusterId: local
        name: rancher-charts

outputs:
  gitRepo: ${charts.gitRepo}
