name: rancher-get-global-role-binding
description: Find the global role that a binding gives
runtime: yaml

variables:
  platform:
    fn::invoke:
      function: rancher2:getGlobalRoleBinding
      arguments:
        name: platform

outputs:
  role: ${platform.globalRoleId}
