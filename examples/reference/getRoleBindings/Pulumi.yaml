name: rancher-get-role-bindings
description: List who has a role in a cluster, in its projects or on the whole server
runtime: yaml

variables:
  found:
    fn::invoke:
      function: rancher2:getRoleBindings
      arguments:
        clusterId: local
        inherited: true

outputs:
  bindings: ${found.bindings}
