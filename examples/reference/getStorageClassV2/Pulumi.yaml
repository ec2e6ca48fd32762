name: rancher-get-storage-class-v2
description: Find the driver behind a storage class
runtime: yaml

variables:
  encrypted:
    fn::invoke:
      function: rancher2:getStorageClassV2
      arguments:
        clusterId: local
        name: encrypted

outputs:
  provisioner: ${encrypted.k8sProvisioner}
