name: rancher-token
description: A token for 30 days, which a run in its last 7 renews
runtime: yaml

resources:
  pipeline:
    type: rancher2:Token
    properties:
      description: The release pipeline
      ttl: 2592000
      renewBefore: 604800

outputs:
  token: ${pipeline.token}
  expiresAt: ${pipeline.expiresAt}
