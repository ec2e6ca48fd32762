name: rancher-cluster-role-template-binding
description: Let a group see a cluster's nodes
runtime: yaml

resources:
  support:
    type: rancher2:ClusterRoleTemplateBinding
    properties:
      clusterId: local
      roleTemplateId: nodes-view
      groupPrincipalId: keycloakoidc_group://support
