name: rancher-setting
description: Make kubeconfig tokens expire after a day
runtime: yaml

resources:
  kubeconfigLifetime:
    type: rancher2:Setting
    properties:
      name: kubeconfig-default-token-ttl-minutes
      value: "1440"
