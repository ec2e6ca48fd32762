name: rancher-team-quotas
description: A team's project, with a quota, two namespaces, members and a shared secret
runtime: yaml

config:
  apiKey: { type: string, secret: true }

resources:
  payments:
    type: rancher2:Project
    properties:
      clusterId: local
      resourceQuota:
        projectLimit: { limitsCpu: "16", limitsMemory: 32Gi }
        namespaceDefaultLimit: { limitsCpu: "2", limitsMemory: 4Gi }
      containerResourceLimit: { limitsCpu: 500m, limitsMemory: 256Mi }

  # This one gets the default share.
  staging:
    type: rancher2:Namespace
    properties:
      projectId: ${payments.id}

  production:
    type: rancher2:Namespace
    properties:
      projectId: ${payments.id}
      resourceQuota:
        limit: { limitsCpu: "12", limitsMemory: 24Gi }

  developers:
    type: rancher2:ProjectRoleTemplateBinding
    properties:
      projectId: ${payments.id}
      roleTemplateId: project-member
      groupPrincipalId: keycloakoidc_group://payments

  gateway:
    type: rancher2:Secret
    properties:
      projectId: ${payments.id}
      data:
        apiKey:
          fn::toBase64: ${apiKey}
