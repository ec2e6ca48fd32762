name: rancher-node-driver
description: A machine config and a credential for Exoscale, which has no block of its own
runtime: yaml

config:
  apiKey: { type: string, secret: true }
  apiSecretKey: { type: string, secret: true }

resources:
  exoscale:
    type: rancher2:NodeDriverActivation
    properties:
      driver: exoscale

  keys:
    type: rancher2:CloudCredential
    properties:
      driverCredentialConfig:
        driver: ${exoscale.driver}
        values:
          apiKey: ${apiKey}
          apiSecretKey: ${apiSecretKey}

  machines:
    type: rancher2:MachineConfigV2
    properties:
      generateName: workers
      driverConfig:
        driver: ${exoscale.driver}
        values:
          availabilityZone: ch-gva-2
          instanceProfile: Medium
          diskSize: 100
    options:
      dependsOn:
        - ${exoscale}
