name: rancher-manifest
description: A network policy that lets no traffic into a namespace
runtime: yaml

resources:
  vault:
    type: rancher2:Manifest
    properties:
      clusterId: local
      apiVersion: v1
      kind: Namespace

  isolation:
    type: rancher2:Manifest
    properties:
      clusterId: local
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      namespace: ${vault.name}
      body:
        spec:
          podSelector: {}
          policyTypes: [Ingress]
