name: rancher-get-clusters
description: List the active clusters, apart from those labelled as tests
runtime: yaml

variables:
  found:
    fn::invoke:
      function: rancher2:getClusters
      arguments:
        state: active
        labelSelector: env!=test

outputs:
  clusters: ${found.clusters}
