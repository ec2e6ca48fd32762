name: rancher-vsphere
description: A three-node RKE2 cluster, cloned from a vSphere template
runtime: yaml

config:
  vcenterPassword: { type: string, secret: true }

resources:
  vcenter:
    type: rancher2:CloudCredential
    properties:
      vsphereCredentialConfig:
        vcenter: vcenter.example.com
        vcenterPort: "443"
        username: rancher@vsphere.local
        password: ${vcenterPassword}

  machines:
    type: rancher2:MachineConfigV2
    properties:
      generateName: factory
      vsphereConfig:
        creationType: template
        cloneFrom: /dc1/vm/templates/ubuntu-24.04
        datacenter: /dc1
        pool: /dc1/host/cluster1/Resources
        datastoreCluster: /dc1/datastore/fast
        networks: [/dc1/network/servers]
        cpuCount: "4"
        memorySize: "8192"
        diskSize: "40960"
        cfgparams: [disk.enableUUID=TRUE]

  factory:
    type: rancher2:ClusterV2
    properties:
      kubernetesVersion: v1.34.3+rke2r1
      cloudCredentialSecretName: ${vcenter.id}
      waitFor: created # return without waiting for the machines
      rkeConfig:
        machinePools:
          - name: nodes
            etcdRole: true
            controlPlaneRole: true
            workerRole: true
            quantity: 3
            machineConfig:
              kind: ${machines.kind}
              name: ${machines.name}
