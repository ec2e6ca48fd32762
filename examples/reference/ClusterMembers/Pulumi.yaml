name: rancher-cluster-members
description: Declare all the members of a cluster
runtime: yaml

resources:
  edge:
    type: rancher2:Cluster

  members:
    type: rancher2:ClusterMembers
    properties:
      clusterId: ${edge.id}
      roles:
        - roleTemplateId: cluster-owner
          groupPrincipalIds: [keycloakoidc_group://platform]
        - roleTemplateId: cluster-member
          groupPrincipalIds: [keycloakoidc_group://payments, keycloakoidc_group://search]
