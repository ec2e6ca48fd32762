name: rancher-secret
description: A typed secret that Rancher copies to every namespace of a project
runtime: yaml

config:
  gitPassword: { type: string, secret: true }

resources:
  shop:
    type: rancher2:Project
    properties:
      clusterId: local

  git:
    type: rancher2:Secret
    properties:
      projectId: ${shop.id}
      type: kubernetes.io/basic-auth
      data:
        password:
          fn::toBase64: ${gitPassword}
