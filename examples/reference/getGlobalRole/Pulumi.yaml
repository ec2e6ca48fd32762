name: rancher-get-global-role
description: Find a global role's ID by its display name
runtime: yaml

variables:
  auditor:
    fn::invoke:
      function: rancher2:getGlobalRole
      arguments:
        name: Auditor

outputs:
  roleId: ${auditor.id}
