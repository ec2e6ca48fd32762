name: rancher-fleet-helm-op
description: Deploy a chart to every production cluster
runtime: yaml

resources:
  ingress:
    type: rancher2:FleetHelmOp
    properties:
      repo: https://charts.example.com
      chart: ingress
      version: 4.2.0
      defaultNamespace: ingress
      valuesObject: { replicas: 2 }
      targets:
        - clusterSelector:
            matchLabels: { env: production }
