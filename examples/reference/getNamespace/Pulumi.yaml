name: rancher-get-namespace
description: Find a namespace of a project
runtime: yaml

variables:
  project:
    fn::invoke:
      function: rancher2:getProject
      arguments:
        clusterId: local
        name: payments
  checkout:
    fn::invoke:
      function: rancher2:getNamespace
      arguments:
        projectId: ${project.id}
        name: checkout

outputs:
  namespaceId: ${checkout.id}
