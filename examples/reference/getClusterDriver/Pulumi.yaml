name: rancher-get-cluster-driver
description: Find the ID of a hosted service's driver
runtime: yaml

variables:
  driver:
    fn::invoke:
      function: rancher2:getClusterDriver
      arguments:
        name: example

outputs:
  driverId: ${driver.id}
  url: ${driver.url}
