name: rancher-auth-config-adfs
description: Log in with AD FS, over SAML
runtime: yaml

config:
  metadataXml: { type: string }
  certificatePem: { type: string }
  privateKeyPem: { type: string, secret: true }

resources:
  saml:
    type: rancher2:AuthConfigAdfs
    properties:
      rancherApiHost: https://rancher.example.com
      idpMetadataContent: ${metadataXml}
      spCert: ${certificatePem}
      spKey: ${privateKeyPem}
      displayNameField: http://schemas.xmlsoap.org/ws/2005/05/identity/claims/givenname
      userNameField: http://schemas.xmlsoap.org/ws/2005/05/identity/claims/name
      uidField: http://schemas.xmlsoap.org/ws/2005/05/identity/claims/upn
      groupsField: http://schemas.xmlsoap.org/claims/Group
