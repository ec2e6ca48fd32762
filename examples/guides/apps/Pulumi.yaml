name: rancher-apps
description: Install the newest monitoring chart of one major version
runtime: yaml

variables:
  offered:
    fn::invoke:
      function: rancher2:getChartVersions
      arguments:
        clusterId: local
        repoName: rancher-charts
        chartName: rancher-monitoring
        range: ^108

resources:
  monitoring:
    type: rancher2:AppV2
    properties:
      clusterId: local
      repoName: rancher-charts
      chartName: rancher-monitoring
      chartVersion: ${offered.latest}
      name: rancher-monitoring
      namespace: cattle-monitoring-system
      valuesObject:
        prometheus:
          prometheusSpec: { retention: 30d }
