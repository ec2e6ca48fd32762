name: rancher-get-role-template
description: Find a role's ID by its display name
runtime: yaml

variables:
  member:
    fn::invoke:
      function: rancher2:getRoleTemplate
      arguments:
        name: Project Member
        context: project

outputs:
  roleId: ${member.id}
