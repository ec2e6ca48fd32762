name: rancher-get-namespaces
description: List the namespaces of Kubernetes itself
runtime: yaml

variables:
  found:
    fn::invoke:
      function: rancher2:getNamespaces
      arguments:
        clusterId: local
        nameRegex: ^kube-

outputs:
  namespaces: ${found.namespaces}
