name: rancher-auth-config-github
description: Let the members of one GitHub organization log in
runtime: yaml

config:
  clientId: { type: string }
  clientSecret: { type: string, secret: true }

resources:
  github:
    type: rancher2:AuthConfigGithub
    properties:
      clientId: ${clientId}
      clientSecret: ${clientSecret}
      accessMode: required
      allowedPrincipalIds: ["github_org://1234567"]
