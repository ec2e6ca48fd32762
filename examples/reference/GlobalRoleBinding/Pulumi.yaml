name: rancher-global-role-binding
description: Let a group create clusters
runtime: yaml

resources:
  platform:
    type: rancher2:GlobalRoleBinding
    properties:
      globalRoleId: clusters-create
      groupPrincipalId: keycloakoidc_group://platform
