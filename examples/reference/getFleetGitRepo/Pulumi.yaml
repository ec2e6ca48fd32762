name: rancher-get-fleet-git-repo
description: Find the commit that Fleet deploys
runtime: yaml

variables:
  baseline:
    fn::invoke:
      function: rancher2:getFleetGitRepo
      arguments:
        name: baseline

outputs:
  commit: ${baseline.commit}
