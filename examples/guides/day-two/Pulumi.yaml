name: rancher-day-two
description: A cluster that upgrades one node at a time, keeps snapshots in S3, and rotates its certificates and keys
runtime: yaml

resources:
  shop:
    type: rancher2:ClusterV2
    properties:
      kubernetesVersion: v1.34.3+rke2r1
      webhookDeploymentCustomization: { replicaCount: 2 }
      rkeConfig:
        upgradeStrategy:
          controlPlaneConcurrency: "1"
          workerConcurrency: "1"
          workerDrainOptions: { enabled: true, deleteEmptyDirData: true, timeout: 600 }
        etcd:
          snapshotScheduleCron: 0 */6 * * *
          snapshotRetention: 8
          # With no cloudCredentialName, the nodes use their instance profile.
          s3Config:
            endpoint: s3.eu-west-1.amazonaws.com
            region: eu-west-1
            bucket: example-snapshots
            folder: shop
        # Add these to a cluster that runs, and raise a generation to rotate again.
        rotateCertificates: { generation: 1 }
        rotateEncryptionKeys: { generation: 1 }
