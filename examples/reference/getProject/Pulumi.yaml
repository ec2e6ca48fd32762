name: rancher-get-project
description: Find a project's ID by its display name
runtime: yaml

variables:
  payments:
    fn::invoke:
      function: rancher2:getProject
      arguments:
        clusterId: local
        name: payments

outputs:
  projectId: ${payments.id}
