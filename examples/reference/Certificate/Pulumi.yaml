name: rancher-certificate
description: Give every namespace of a project a TLS certificate
runtime: yaml

config:
  certificatePem: { type: string }
  privateKeyPem: { type: string, secret: true }

resources:
  shop:
    type: rancher2:Project
    properties:
      clusterId: local

  wildcard:
    type: rancher2:Certificate
    properties:
      projectId: ${shop.id}
      certs:
        fn::toBase64: ${certificatePem}
      key:
        fn::toBase64: ${privateKeyPem}
