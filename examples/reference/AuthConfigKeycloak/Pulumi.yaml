name: rancher-auth-config-keycloak
description: Log in with Keycloak, over SAML
runtime: yaml

config:
  metadataXml: { type: string }
  certificatePem: { type: string }
  privateKeyPem: { type: string, secret: true }

resources:
  saml:
    type: rancher2:AuthConfigKeycloak
    properties:
      rancherApiHost: https://rancher.example.com
      idpMetadataContent: ${metadataXml}
      spCert: ${certificatePem}
      spKey: ${privateKeyPem}
      displayNameField: givenName
      userNameField: email
      uidField: email
      groupsField: member
