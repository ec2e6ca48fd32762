name: rancher-get-chart-versions
description: Find the newest release of a chart within one major version
runtime: yaml

variables:
  backup:
    fn::invoke:
      function: rancher2:getChartVersions
      arguments:
        clusterId: local
        repoName: rancher-charts
        chartName: rancher-backup
        range: ^108

outputs:
  version: ${backup.latest}
