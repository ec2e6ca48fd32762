name: rancher-bootstrap
description: Set the admin's password on a new server, and use the token that this gives
runtime: yaml

config:
  initialPassword: { type: string, secret: true }
  adminPassword: { type: string, secret: true }

resources:
  firstLogin:
    type: pulumi:providers:rancher2
    properties:
      bootstrap: true

  bootstrap:
    type: rancher2:Bootstrap
    properties:
      initialPassword: ${initialPassword}
      password: ${adminPassword}
      serverUrl: https://rancher.example.com
    options:
      provider: ${firstLogin}

  admin:
    type: pulumi:providers:rancher2
    properties:
      apiUrl: ${bootstrap.url}
      tokenKey: ${bootstrap.token}

  platform:
    type: rancher2:Project
    properties:
      clusterId: local
    options:
      provider: ${admin}
