name: rancher-get-node-driver
description: Ask whether a node driver is active
runtime: yaml

variables:
  driver:
    fn::invoke:
      function: rancher2:getNodeDriver
      arguments:
        name: amazonec2

outputs:
  active: ${driver.active}
