name: rancher-auth-config-shibboleth
description: Log in with Shibboleth, and search for users and groups in OpenLDAP
runtime: yaml

config:
  metadataXml: { type: string }
  certificatePem: { type: string }
  privateKeyPem: { type: string, secret: true }
  bindPassword: { type: string, secret: true }

resources:
  saml:
    type: rancher2:AuthConfigShibboleth
    properties:
      rancherApiHost: https://rancher.example.com
      idpMetadataContent: ${metadataXml}
      spCert: ${certificatePem}
      spKey: ${privateKeyPem}
      displayNameField: displayName
      userNameField: uid
      uidField: uid
      groupsField: memberOf
      openLdapConfig:
        servers: [ldap.example.com]
        port: 636
        tls: true
        serviceAccountDistinguishedName: cn=rancher,dc=example,dc=com
        serviceAccountPassword: ${bindPassword}
        userSearchBase: ou=people,dc=example,dc=com
