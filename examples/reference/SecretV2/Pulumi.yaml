name: rancher-secret-v2
description: A secret in one namespace
runtime: yaml

config:
  databasePassword: { type: string, secret: true }

resources:
  database:
    type: rancher2:SecretV2
    properties:
      clusterId: local
      namespace: default
      data:
        password: ${databasePassword}
