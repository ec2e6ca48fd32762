name: rancher-project-members
description: Declare all the members of a project
runtime: yaml

resources:
  payments:
    type: rancher2:Project
    properties:
      clusterId: local

  members:
    type: rancher2:ProjectMembers
    properties:
      projectId: ${payments.id}
      roles:
        - roleTemplateId: project-owner
          userPrincipalIds: [keycloakoidc_user://alice]
        - roleTemplateId: project-member
          groupPrincipalIds: [keycloakoidc_group://payments]
