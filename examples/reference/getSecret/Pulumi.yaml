name: rancher-get-secret
description: Read a project's secret, whose values are in base64
runtime: yaml

variables:
  project:
    fn::invoke:
      function: rancher2:getProject
      arguments:
        clusterId: local
        name: payments
  gateway:
    fn::invoke:
      function: rancher2:getSecret
      arguments:
        projectId: ${project.id}
        name: gateway

outputs:
  entries: ${gateway.data}
