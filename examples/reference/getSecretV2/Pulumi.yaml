name: rancher-get-secret-v2
description: Read a secret of one namespace
runtime: yaml

variables:
  database:
    fn::invoke:
      function: rancher2:getSecretV2
      arguments:
        clusterId: local
        namespace: default
        name: database

outputs:
  entries: ${database.data}
