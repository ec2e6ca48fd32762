name: rancher-nightly-backup
description: An encrypted backup of Rancher in S3, every night
runtime: yaml

config:
  backupAccessKey: { type: string, secret: true }
  backupSecretKey: { type: string, secret: true }
  # The text of a Kubernetes EncryptionConfiguration. Keep a copy outside Rancher.
  backupEncryption: { type: string, secret: true }

resources:
  operator:
    type: rancher2:AppV2
    properties:
      clusterId: local
      repoName: rancher-charts
      chartName: rancher-backup

  keys:
    type: rancher2:SecretV2
    properties:
      clusterId: local
      namespace: ${operator.namespace}
      data:
        accessKey: ${backupAccessKey}
        secretKey: ${backupSecretKey}
        encryption-provider-config.yaml: ${backupEncryption}

  nightly:
    type: rancher2:RancherBackup
    properties:
      resourceSetName: rancher-resource-set-full
      schedule: 0 3 * * *
      retentionCount: 14
      encryptionConfigSecretName: ${keys.name}
      s3:
        endpoint: s3.eu-west-1.amazonaws.com
        region: eu-west-1
        bucketName: example-backups
        credentialSecretName: ${keys.name}
        credentialSecretNamespace: ${keys.namespace}

outputs:
  newestFile: ${nightly.filename}
