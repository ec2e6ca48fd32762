name: rancher-get-principal
description: Find the ID that a binding takes for a user or group
runtime: yaml

variables:
  admin:
    fn::invoke:
      function: rancher2:getPrincipal
      arguments:
        name: admin
        type: user

outputs:
  principalId: ${admin.id}
