name: rancher-auth-config-okta
description: Log in with Okta, over SAML
runtime: yaml

config:
  metadataXml: { type: string }
  certificatePem: { type: string }
  privateKeyPem: { type: string, secret: true }

resources:
  saml:
    type: rancher2:AuthConfigOkta
    properties:
      rancherApiHost: https://rancher.example.com
      idpMetadataContent: ${metadataXml}
      spCert: ${certificatePem}
      spKey: ${privateKeyPem}
      displayNameField: displayName
      userNameField: userName
      uidField: uid
      groupsField: groups
