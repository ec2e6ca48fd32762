name: rancher-get-fleet-workspace
description: Fail unless a workspace exists
runtime: yaml

variables:
  workspace:
    fn::invoke:
      function: rancher2:getFleetWorkspace
      arguments:
        name: fleet-default

outputs:
  workspaceName: ${workspace.name}
