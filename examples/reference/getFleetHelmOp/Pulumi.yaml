name: rancher-get-fleet-helm-op
description: Find the chart version that Fleet deploys
runtime: yaml

variables:
  ingress:
    fn::invoke:
      function: rancher2:getFleetHelmOp
      arguments:
        name: ingress

outputs:
  version: ${ingress.resolvedVersion}
