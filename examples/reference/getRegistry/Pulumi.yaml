name: rancher-get-registry
description: Find a project's registry login
runtime: yaml

variables:
  project:
    fn::invoke:
      function: rancher2:getProject
      arguments:
        clusterId: local
        name: payments
  images:
    fn::invoke:
      function: rancher2:getRegistry
      arguments:
        projectId: ${project.id}
        name: images

outputs:
  registryId: ${images.id}
