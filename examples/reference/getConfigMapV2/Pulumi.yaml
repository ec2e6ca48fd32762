name: rancher-get-config-map-v2
description: Read a config map
runtime: yaml

variables:
  settings:
    fn::invoke:
      function: rancher2:getConfigMapV2
      arguments:
        clusterId: local
        namespace: default
        name: settings

outputs:
  entries: ${settings.data}
