name: rancher-auth-config-azure-ad
description: Log in with Microsoft Entra ID
runtime: yaml

config:
  tenantId: { type: string }
  applicationId: { type: string }
  applicationSecret: { type: string, secret: true }

resources:
  entra:
    type: rancher2:AuthConfigAzureAd
    properties:
      tenantId: ${tenantId}
      applicationId: ${applicationId}
      applicationSecret: ${applicationSecret}
      authEndpoint: https://login.microsoftonline.com/${tenantId}/oauth2/v2.0/authorize
      tokenEndpoint: https://login.microsoftonline.com/${tenantId}/oauth2/v2.0/token
      graphEndpoint: https://graph.microsoft.com
      rancherUrl: https://rancher.example.com/verify-auth-azure
