name: rancher-audited-access
description: A project whose members are all declared, its pipeline among them
runtime: yaml

resources:
  billing:
    type: rancher2:Project
    properties:
      clusterId: local

  pipeline:
    type: rancher2:ServiceUser
    properties:
      username: billing-pipeline
      clusterIds: [local]

  members:
    type: rancher2:ProjectMembers
    properties:
      projectId: ${billing.id}
      roles:
        - roleTemplateId: project-member
          groupPrincipalIds: [keycloakoidc_group://billing]
          userIds: ["${pipeline.id}"]
        - roleTemplateId: read-only
          groupPrincipalIds: [keycloakoidc_group://auditors]
