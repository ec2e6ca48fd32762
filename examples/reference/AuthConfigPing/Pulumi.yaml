name: rancher-auth-config-ping
description: Log in with PingFederate, over SAML
runtime: yaml

config:
  metadataXml: { type: string }
  certificatePem: { type: string }
  privateKeyPem: { type: string, secret: true }

resources:
  saml:
    type: rancher2:AuthConfigPing
    properties:
      rancherApiHost: https://rancher.example.com
      idpMetadataContent: ${metadataXml}
      spCert: ${certificatePem}
      spKey: ${privateKeyPem}
      displayNameField: displayName
      userNameField: email
      uidField: sAMAccountName
      groupsField: memberOf
