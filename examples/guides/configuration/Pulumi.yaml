name: rancher-configuration
description: A provider that logs in by password and refuses to disturb machines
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
      disruptionPolicy: deny
      adoptExisting: true

  # If the cluster has a project of this name, it is taken over.
  platform:
    type: rancher2:Project
    properties:
      clusterId: local
      name: platform
    options:
      provider: ${production}
