name: rancher-get-setting
description: Read the server's version
runtime: yaml

variables:
  setting:
    fn::invoke:
      function: rancher2:getSetting
      arguments:
        name: server-version

outputs:
  version: ${setting.value}
