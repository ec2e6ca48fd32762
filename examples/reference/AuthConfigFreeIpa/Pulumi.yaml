name: rancher-auth-config-free-ipa
description: Log in with FreeIPA, over TLS
runtime: yaml

config:
  bindPassword: { type: string, secret: true }
  testPassword: { type: string, secret: true }

resources:
  directory:
    type: rancher2:AuthConfigFreeIpa
    properties:
      servers: [ipa.example.com]
      port: 636
      tls: true
      serviceAccountDistinguishedName: uid=rancher,cn=sysaccounts,cn=etc,dc=example,dc=com
      serviceAccountPassword: ${bindPassword}
      userSearchBase: cn=users,cn=accounts,dc=example,dc=com
      testUsername: rancher-admin
      testPassword: ${testPassword}
