name: rancher-oidc-client
description: Let an application log people in through Rancher, whose feature oidc-provider must be on
runtime: yaml

resources:
  grafana:
    type: rancher2:OidcClient
    properties:
      redirectUris: ["https://grafana.example.com/login/generic_oauth"]
      tokenExpirationSeconds: 600

outputs:
  clientId: ${grafana.clientId}
  clientSecret: ${grafana.clientSecret}
