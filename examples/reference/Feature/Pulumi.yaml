name: rancher-feature
description: Turn on a feature flag
runtime: yaml

resources:
  storageDrivers:
    type: rancher2:Feature
    properties:
      name: unsupported-storage-drivers
      value: true
