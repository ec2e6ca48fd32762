name: rancher-get-project-role-template-binding
description: Find the role that a binding gives in a project
runtime: yaml

variables:
  project:
    fn::invoke:
      function: rancher2:getProject
      arguments:
        clusterId: local
        name: payments
  developers:
    fn::invoke:
      function: rancher2:getProjectRoleTemplateBinding
      arguments:
        projectId: ${project.id}
        name: developers

outputs:
  role: ${developers.roleTemplateId}
