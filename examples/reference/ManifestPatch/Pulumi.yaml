name: rancher-manifest-patch
description: Put a namespace that exists in a project, until the stack is destroyed
runtime: yaml

resources:
  shared:
    type: rancher2:Project
    properties:
      clusterId: local

  membership:
    type: rancher2:ManifestPatch
    properties:
      clusterId: local
      apiVersion: v1
      kind: Namespace
      name: kube-public
      annotations:
        field.cattle.io/projectId: ${shared.id}
