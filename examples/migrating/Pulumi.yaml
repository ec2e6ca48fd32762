name: rancher-migrating
description: The successors of the resources that Rancher has retired
runtime: yaml

config:
  awsAccessKey: { type: string, secret: true }
  awsSecretKey: { type: string, secret: true }

resources:
  aws:
    type: rancher2:CloudCredential
    properties:
      amazonec2CredentialConfig:
        accessKey: ${awsAccessKey}
        secretKey: ${awsSecretKey}

  # In place of a NodeTemplate.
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
        iamInstanceProfile: rancher-nodes

  # In place of a PodSecurityPolicyTemplate.
  baseline:
    type: rancher2:PodSecurityAdmissionConfigurationTemplate
    properties:
      defaults: { enforce: baseline, warn: restricted }
      exemptions:
        namespaces: [kube-system, cattle-system, cattle-monitoring-system, cattle-logging-system]

  # In place of an RKE1 Cluster.
  shop:
    type: rancher2:ClusterV2
    properties:
      kubernetesVersion: v1.34.3+rke2r1
      cloudCredentialSecretName: ${aws.id}
      defaultPodSecurityAdmissionConfigurationTemplateName: ${baseline.name}
      rkeConfig:
        # In place of NodePools.
        machinePools:
          - name: all
            etcdRole: true
            controlPlaneRole: true
            workerRole: true
            quantity: 3
            machineConfig:
              kind: ${machines.kind}
              name: ${machines.name}
        # In place of an EtcdBackup. The nodes reach the bucket through their instance profile.
        etcd:
          snapshotScheduleCron: 0 */6 * * *
          snapshotRetention: 12
          s3Config: { endpoint: s3.eu-west-1.amazonaws.com, region: eu-west-1, bucket: shop-backups, folder: etcd }

  # In place of a Catalog and an App.
  charts:
    type: rancher2:CatalogV2
    properties:
      clusterId: ${shop.clusterV1Id}
      url: https://charts.example.com
  demo:
    type: rancher2:AppV2
    properties:
      clusterId: ${shop.clusterV1Id}
      repoName: ${charts.name}
      chartName: demo
      namespace: demo
      valuesObject: { replicas: 2 }

  # In place of cluster and project monitoring, alert rules and alert groups.
  monitoring:
    type: rancher2:AppV2
    properties:
      clusterId: ${shop.clusterV1Id}
      repoName: rancher-charts
      chartName: rancher-monitoring
      name: rancher-monitoring
      namespace: cattle-monitoring-system

  # In place of Notifiers: what Alertmanager needs to reach Microsoft Teams and SMS.
  notifiers:
    type: rancher2:AppV2
    properties:
      clusterId: ${shop.clusterV1Id}
      repoName: rancher-charts
      chartName: rancher-alerting-drivers
      name: rancher-alerting-drivers
      namespace: ${monitoring.namespace}

  # In place of ClusterLogging and ProjectLogging.
  logging:
    type: rancher2:AppV2
    properties:
      clusterId: ${shop.clusterV1Id}
      repoName: rancher-charts
      chartName: rancher-logging
      name: rancher-logging
      namespace: cattle-logging-system
