# What the examples of the lookups find, beside what Rancher ships with.
config:
  certificatePem: { type: string }
  privateKeyPem: { type: string, secret: true }

resources:
  payments:
    type: rancher2:Project
    properties: { clusterId: local, name: payments }
  checkout:
    type: rancher2:Namespace
    properties: { projectId: "${payments.id}", name: checkout }
  wildcard:
    type: rancher2:Certificate
    properties:
      projectId: ${payments.id}
      name: wildcard
      certs: { "fn::toBase64": "${certificatePem}" }
      key: { "fn::toBase64": "${privateKeyPem}" }
  images:
    type: rancher2:Registry
    properties:
      projectId: ${payments.id}
      name: images
      registries: [{ address: registry.example.com, username: puller, password: made-up-password }]
  gateway:
    type: rancher2:Secret
    properties:
      projectId: ${payments.id}
      name: gateway
      data: { apiKey: { "fn::toBase64": made-up-key } }
  settings:
    type: rancher2:ConfigMapV2
    properties: { clusterId: local, namespace: default, name: settings, data: { region: eu-west-1 } }
  database:
    type: rancher2:SecretV2
    properties: { clusterId: local, namespace: default, name: database, data: { password: made-up-password } }
  encrypted:
    type: rancher2:StorageClassV2
    properties: { clusterId: local, name: encrypted, k8sProvisioner: ebs.csi.aws.com }

  auditor:
    type: rancher2:GlobalRole
    properties: { name: Auditor }
  platform:
    type: rancher2:GlobalRoleBinding
    properties: { name: platform, globalRoleId: clusters-create, groupPrincipalId: "keycloakoidc_group://platform" }
  support:
    type: rancher2:ClusterRoleTemplateBinding
    properties: { clusterId: local, name: support, roleTemplateId: nodes-view, groupPrincipalId: "keycloakoidc_group://support" }
  developers:
    type: rancher2:ProjectRoleTemplateBinding
    properties: { projectId: "${payments.id}", name: developers, roleTemplateId: project-member, groupPrincipalId: "keycloakoidc_group://payments" }

  aws:
    type: rancher2:CloudCredential
    properties:
      name: aws
      amazonec2CredentialConfig: { accessKey: MADEUPACCESSKEY, secretKey: made-up-secret }
  driver:
    type: rancher2:ClusterDriver
    properties: { name: example, url: "https://drivers.example.com/kontainer-engine-driver-example", active: true, builtin: false }
  shop:
    type: rancher2:ClusterV2
    properties: { name: shop, kubernetesVersion: v1.34.3+rke2r1 }
  podSecurity:
    type: rancher2:PodSecurityAdmissionConfigurationTemplate
    properties: { name: baseline, defaults: { enforce: baseline }, exemptions: { namespaces: [kube-system] } }
  builds:
    type: rancher2:Cluster
    properties: { name: builds }
  serviceAccounts:
    type: rancher2:ClusterProxyConfigV2
    properties: { clusterId: "${builds.id}", enabled: true }

  production:
    type: rancher2:FleetClusterGroup
    properties: { name: production, selector: { matchLabels: { env: production } } }
  baseline:
    type: rancher2:FleetGitRepo
    properties: { name: baseline, repo: "https://git.example.com/platform/baseline" }
  ingress:
    type: rancher2:FleetHelmOp
    properties: { name: ingress, repo: "https://charts.example.com", chart: ingress, version: 4.2.0 }

  operator:
    type: rancher2:AppV2
    properties:
      clusterId: local
      repoName: rancher-charts
      chartName: rancher-backup
      valuesObject: { persistence: { enabled: true, storageClass: standard } }
  nightly:
    type: rancher2:RancherBackup
    properties: { name: nightly, resourceSetName: rancher-resource-set-full }
    options: { dependsOn: ["${operator}"] }
