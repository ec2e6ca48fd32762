name: rancher-auth-config-githubapp
description: Log in with a GitHub App
runtime: yaml

config:
  clientId: { type: string }
  clientSecret: { type: string, secret: true }
  privateKeyPem: { type: string, secret: true }

resources:
  github:
    type: rancher2:AuthConfigGithubapp
    properties:
      appId: "123456"
      clientId: ${clientId}
      clientSecret: ${clientSecret}
      privateKey: ${privateKeyPem}
