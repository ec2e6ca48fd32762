name: rancher-hardened
description: An RKE2 cluster on the CIS profile, with restricted pods and snapshots in S3
runtime: yaml

config:
  s3AccessKey: { type: string, secret: true }
  s3SecretKey: { type: string, secret: true }

resources:
  guarded:
    type: pulumi:providers:rancher2
    properties:
      disruptionPolicy: deny
      strict: true
      reportUndeclared: true

  backups:
    type: rancher2:CloudCredential
    properties:
      s3CredentialConfig:
        accessKey: ${s3AccessKey}
        secretKey: ${s3SecretKey}
    options:
      provider: ${guarded}

  payments:
    type: rancher2:ClusterV2
    properties:
      kubernetesVersion: v1.34.3+rke2r1
      defaultPodSecurityAdmissionConfigurationTemplateName: rancher-restricted
      rkeConfig:
        machineSelectorConfigs:
          - configObject: { profile: cis, protect-kernel-defaults: true }
        etcd:
          snapshotScheduleCron: 0 */6 * * *
          snapshotRetention: 28
          s3Config:
            endpoint: s3.eu-west-1.amazonaws.com
            region: eu-west-1
            bucket: example-snapshots
            folder: payments
            cloudCredentialName: ${backups.id}
        # RKE2 encrypts secrets from the start. Add this once the cluster runs, and raise it to renew the keys.
        rotateEncryptionKeys: { generation: 1 }
    options:
      provider: ${guarded}
