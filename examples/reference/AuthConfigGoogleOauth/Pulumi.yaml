name: rancher-auth-config-google-oauth
description: Let the accounts of one Google Workspace domain log in
runtime: yaml

config:
  oauthClientJson: { type: string, secret: true }
  serviceAccountJson: { type: string, secret: true }

resources:
  google:
    type: rancher2:AuthConfigGoogleOauth
    properties:
      hostname: example.com
      adminEmail: admin@example.com
      oauthCredential: ${oauthClientJson}
      serviceAccountCredential: ${serviceAccountJson}
