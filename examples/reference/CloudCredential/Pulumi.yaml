name: rancher-cloud-credential
description: Store an AWS access key for EC2 machines or EKS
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
        defaultRegion: eu-west-1
