name: rancher-get-projects
description: List the projects of one cluster
runtime: yaml

variables:
  found:
    fn::invoke:
      function: rancher2:getProjects
      arguments:
        clusterId: local

outputs:
  projects: ${found.projects}
