name: rancher-single-sign-on
description: Log in with Keycloak, with one group as administrators
runtime: yaml

config:
  clientSecret: { type: string, secret: true }

resources:
  keycloak:
    type: rancher2:AuthConfigKeycloakOidc
    properties:
      issuer: https://keycloak.example.com/realms/staff
      clientId: rancher
      clientSecret: ${clientSecret}
      rancherUrl: https://rancher.example.com/verify-auth
      accessMode: restricted
      allowedPrincipalIds: ["keycloakoidc_group://administrators"]

  administrators:
    type: rancher2:GlobalRoleBinding
    properties:
      globalRoleId: admin
      groupPrincipalId: ${keycloak.name}_group://administrators
