name: rancher-yaml
description: From an empty Rancher to a cluster, a project and a namespace
runtime: yaml

config:
  initialPassword: { type: string, secret: true }
  adminPassword: { type: string, secret: true }
  awsAccessKey: { type: string, secret: true }
  awsSecretKey: { type: string, secret: true }

resources:
  # Both providers take the server's address and CA from RANCHER_URL and RANCHER_CA_CERTS.
  first-login:
    type: pulumi:providers:rancher2
    properties:
      bootstrap: true

  bootstrap:
    type: rancher2:Bootstrap
    properties:
      initialPassword: ${initialPassword}
      password: ${adminPassword}
    options:
      provider: ${first-login}

  admin:
    type: pulumi:providers:rancher2
    properties:
      apiUrl: ${bootstrap.url}
      tokenKey: ${bootstrap.token}

  aws:
    type: rancher2:CloudCredential
    properties:
      amazonec2CredentialConfig:
        accessKey: ${awsAccessKey}
        secretKey: ${awsSecretKey}
    options:
      provider: ${admin}

  machines:
    type: rancher2:MachineConfigV2
    properties:
      generateName: shop
      amazonec2Config:
        ami: ami-0123456789abcdef0
        region: eu-west-1
        zone: a
        vpcId: vpc-01234567
        subnetId: subnet-01234567
        securityGroups: [rancher-nodes]
    options:
      provider: ${admin}

  shop:
    type: rancher2:ClusterV2
    properties:
      name: shop
      kubernetesVersion: v1.34.3+rke2r1
      cloudCredentialSecretName: ${aws.id}
      rkeConfig:
        machineGlobalConfig: |
          cni: calico
          tls-san: [${machines.name}.example.com]
        machinePools:
          - name: control-plane
            controlPlaneRole: true
            etcdRole: true
            quantity: 3
            machineConfig:
              kind: ${machines.kind}
              name: ${machines.name}
          - name: workers
            workerRole: true
            quantity: 2
            machineConfig:
              kind: ${machines.kind}
              name: ${machines.name}
    options:
      provider: ${admin}

  payments:
    type: rancher2:Project
    properties:
      clusterId: ${shop.clusterV1Id}
      resourceQuota:
        projectLimit: { limitsCpu: "8", limitsMemory: 16Gi }
        namespaceDefaultLimit: { limitsCpu: "2", limitsMemory: 4Gi }
    options:
      provider: ${admin}

  checkout:
    type: rancher2:Namespace
    properties:
      projectId: ${payments.id}
    options:
      provider: ${admin}

outputs:
  kubeconfig: ${shop.kubeConfig}
  joinCommand: ${shop.clusterRegistrationToken.nodeCommand}
