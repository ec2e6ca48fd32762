name: rancher-get-role-templates
description: List the built-in roles for the members of a project
runtime: yaml

variables:
  found:
    fn::invoke:
      function: rancher2:getRoleTemplates
      arguments:
        context: project
        builtin: true

outputs:
  roles: ${found.roleTemplates}
