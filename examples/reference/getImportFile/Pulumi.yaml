name: rancher-get-import-file
description: Write an import file for one cluster, without its secrets
runtime: yaml

variables:
  found:
    fn::invoke:
      function: rancher2:getImportFile
      arguments:
        clusterId: local
        exclude: [Secret, SecretV2, Certificate, Registry]

outputs:
  importFile: ${found.json}
