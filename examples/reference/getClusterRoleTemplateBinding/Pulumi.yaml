name: rancher-get-cluster-role-template-binding
description: Find the role that a binding gives in a cluster
runtime: yaml

variables:
  support:
    fn::invoke:
      function: rancher2:getClusterRoleTemplateBinding
      arguments:
        clusterId: local
        name: support

outputs:
  role: ${support.roleTemplateId}
