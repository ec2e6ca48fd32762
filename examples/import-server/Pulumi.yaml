name: import-server
runtime: yaml
description: Lists what people made on a Rancher server, as a file for `pulumi import`.

variables:
  file:
    fn::invoke:
      function: rancher2:getImportFile
      arguments:
        # Add clusterId to cover one cluster. Settings often belong to another team.
        exclude: [Setting]
  projects:
    fn::invoke:
      function: rancher2:getProjects
      arguments:
        clusterId: local
        nameRegex: ^team-

outputs:
  importFile: ${file.json}
  count: ${file.count}
  skipped: ${file.skipped}
  teamProjects: ${projects.projects}
