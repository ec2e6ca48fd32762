name: rancher-auth-config-keycloak-oidc
description: Log in with Keycloak, over OpenID Connect
runtime: yaml

config:
  clientId: { type: string }
  clientSecret: { type: string, secret: true }

resources:
  oidc:
    type: rancher2:AuthConfigKeycloakOidc
    properties:
      issuer: https://keycloak.example.com/realms/staff
      clientId: ${clientId}
      clientSecret: ${clientSecret}
      rancherUrl: https://rancher.example.com/verify-auth
