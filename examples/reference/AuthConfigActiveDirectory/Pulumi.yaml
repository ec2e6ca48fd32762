name: rancher-auth-config-active-directory
description: Log in with Active Directory, over TLS
runtime: yaml

config:
  bindPassword: { type: string, secret: true }
  testPassword: { type: string, secret: true }

resources:
  directory:
    type: rancher2:AuthConfigActiveDirectory
    properties:
      servers: [dc1.example.com]
      port: 636
      tls: true
      defaultLoginDomain: EXAMPLE
      serviceAccountUsername: rancher
      serviceAccountPassword: ${bindPassword}
      userSearchBase: OU=People,DC=example,DC=com
      testUsername: rancher-admin
      testPassword: ${testPassword}
