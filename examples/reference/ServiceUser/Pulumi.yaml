name: rancher-service-user
description: Give a pipeline its own user, with a role in one project
runtime: yaml

resources:
  shop:
    type: rancher2:Project
    properties:
      clusterId: local

  deployer:
    type: rancher2:ServiceUser
    properties:
      username: shop-deployer
      projectRoles:
        - projectId: ${shop.id}
          roleTemplateIds: [project-member]
      ttl: 2592000 # 30 days
      renewBefore: 864000 # 10 days

outputs:
  token: ${deployer.token}
  kubeConfig: ${deployer.kubeConfig}
