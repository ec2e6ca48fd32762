name: rancher-auth-config-open-ldap
description: Log in with OpenLDAP, over TLS
runtime: yaml

config:
  bindPassword: { type: string, secret: true }
  testPassword: { type: string, secret: true }

resources:
  directory:
    type: rancher2:AuthConfigOpenLdap
    properties:
      servers: [ldap.example.com]
      port: 636
      tls: true
      serviceAccountDistinguishedName: cn=rancher,ou=services,dc=example,dc=com
      serviceAccountPassword: ${bindPassword}
      userSearchBase: ou=people,dc=example,dc=com
      testUsername: rancher-admin
      testPassword: ${testPassword}
