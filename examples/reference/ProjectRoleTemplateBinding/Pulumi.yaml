name: rancher-project-role-template-binding
description: Make a group a member of a project
runtime: yaml

resources:
  payments:
    type: rancher2:Project
    properties:
      clusterId: local

  developers:
    type: rancher2:ProjectRoleTemplateBinding
    properties:
      projectId: ${payments.id}
      roleTemplateId: project-member
      groupPrincipalId: keycloakoidc_group://payments
