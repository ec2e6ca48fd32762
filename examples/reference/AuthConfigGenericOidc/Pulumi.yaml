name: rancher-auth-config-generic-oidc
description: Log in with any OpenID Connect provider
runtime: yaml

config:
  clientId: { type: string }
  clientSecret: { type: string, secret: true }

resources:
  oidc:
    type: rancher2:AuthConfigGenericOidc
    properties:
      issuer: https://login.example.com
      clientId: ${clientId}
      clientSecret: ${clientSecret}
      rancherUrl: https://rancher.example.com/verify-auth
