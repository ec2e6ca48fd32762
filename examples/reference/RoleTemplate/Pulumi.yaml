name: rancher-role-template
description: A project role that sees all, and can also restart deployments
runtime: yaml

resources:
  onCall:
    type: rancher2:RoleTemplate
    properties:
      context: project
      roleTemplateIds: [read-only]
      rules:
        - apiGroups: [apps]
          resources: [deployments]
          verbs: [patch]
