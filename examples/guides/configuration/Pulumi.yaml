name: rancher-configuration
description: A provider that logs in by password
runtime: yaml

config:
  rancherUrl: { type: string }
  rancherPassword: { type: string, secret: true }

resources:
  production:
    type: pulumi:providers:rancher2
    properties:
      apiUrl: ${rancherUrl}
      username: admin
      password: ${rancherPassword}

  platform:
    type: rancher2:Project
    properties:
      clusterId: local
    options:
      provider: ${production}
