name: rancher-namespace
description: A namespace in a project, with limits for containers that set none
runtime: yaml

resources:
  payments:
    type: rancher2:Project
    properties:
      clusterId: local

  checkout:
    type: rancher2:Namespace
    properties:
      projectId: ${payments.id}
      containerResourceLimit: { limitsCpu: 500m, limitsMemory: 256Mi }
