name: rancher-eks
description: Import an EKS cluster, and give it a project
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

  analytics:
    type: rancher2:Cluster
    properties:
      eksConfigV2:
        imported: true
        name: analytics # its name in EKS
        region: eu-west-1
        cloudCredentialId: ${aws.id}

  reports:
    type: rancher2:Project
    properties:
      clusterId: ${analytics.id}
