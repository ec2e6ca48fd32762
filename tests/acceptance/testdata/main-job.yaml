# The main job, as a Go template. A server without nodes gets a custom cluster in place of pools,
# and holds the project in its own cluster, since a namespace needs one that is up.
config:
  awsAccessKey: { type: string, secret: true }
  awsSecretKey: { type: string, secret: true }
{{- if .FirstPassword}}
  initialPassword: { type: string, secret: true }
  adminPassword: { type: string, secret: true }
{{- end}}

resources:
{{- if .FirstPassword}}
  first-login:
    type: pulumi:providers:rancher2
    properties: { bootstrap: true }
  bootstrap:
    type: rancher2:Bootstrap
    properties:
      initialPassword: ${initialPassword}
      password: ${adminPassword}
      serverUrl: {{.ServerURL}}
    options: { provider: "${first-login}" }
  admin:
    type: pulumi:providers:rancher2
    properties:
      apiUrl: ${bootstrap.url}
      tokenKey: ${bootstrap.token}
{{- else}}
  admin:
    type: pulumi:providers:rancher2
{{- end}}

  aws:
    type: rancher2:CloudCredential
    properties:
      amazonec2CredentialConfig:
        accessKey: ${awsAccessKey}
        secretKey: ${awsSecretKey}
    options: { provider: "${admin}" }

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
    options: { provider: "${admin}" }

  shop:
    type: rancher2:ClusterV2
    properties:
      kubernetesVersion: v1.34.3+rke2r1
      cloudCredentialSecretName: ${aws.id}
      labels: { team: shop }
      rkeConfig:
        machineGlobalConfig: |
          # Not in the order in which Rancher keeps the keys.
          tls-san: [${machines.name}.example.com]
          cni: "calico"
{{- if .Pools}}
        machinePools:
          - name: control-plane
            controlPlaneRole: true
            etcdRole: true
            quantity: 3
            machineConfig: { kind: "${machines.kind}", name: "${machines.name}" }
          - name: workers
            workerRole: true
            quantity: 2
            machineConfig: { kind: "${machines.kind}", name: "${machines.name}" }
{{- end}}
    options: { provider: "${admin}" }

  payments:
    type: rancher2:Project
    properties:
      clusterId: {{if .Pools}}${shop.clusterV1Id}{{else}}local{{end}}
      resourceQuota:
        projectLimit: { limitsCpu: "8", limitsMemory: 16Gi }
        namespaceDefaultLimit: { limitsCpu: "2", limitsMemory: 4Gi }
    options: { provider: "${admin}", dependsOn: ["${shop}"] }

  checkout:
    type: rancher2:Namespace
    properties:
      projectId: ${payments.id}
    options: { provider: "${admin}" }

outputs:
  kubeconfig: ${shop.kubeConfig}
  joinCommand: ${shop.clusterRegistrationToken.nodeCommand}
  joinToken: ${shop.clusterRegistrationToken.token}
{{- if .FirstPassword}}
  adminToken: ${bootstrap.token}
{{- end}}
