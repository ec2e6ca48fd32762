name: rancher-get-fleet-cluster-group
description: Read the labels by which a group picks its clusters
runtime: yaml

variables:
  production:
    fn::invoke:
      function: rancher2:getFleetClusterGroup
      arguments:
        name: production

outputs:
  selector: ${production.selector}
