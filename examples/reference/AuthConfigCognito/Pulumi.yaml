name: rancher-auth-config-cognito
description: Log in with an Amazon Cognito user pool
runtime: yaml

config:
  clientId: { type: string }
  clientSecret: { type: string, secret: true }

resources:
  oidc:
    type: rancher2:AuthConfigCognito
    properties:
      issuer: https://cognito-idp.eu-west-1.amazonaws.com/eu-west-1_example
      clientId: ${clientId}
      clientSecret: ${clientSecret}
      rancherUrl: https://rancher.example.com/verify-auth
