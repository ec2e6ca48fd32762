name: rancher-project
description: A project with a quota, of which each namespace gets a share
runtime: yaml

resources:
  payments:
    type: rancher2:Project
    properties:
      clusterId: local
      resourceQuota:
        projectLimit: { limitsCpu: "8", limitsMemory: 16Gi }
        namespaceDefaultLimit: { limitsCpu: "2", limitsMemory: 4Gi }
