name: rancher-custom-user-token
description: A token that belongs to a robot's own user
runtime: yaml

config:
  robotPassword: { type: string, secret: true }

resources:
  robot:
    type: rancher2:User
    properties:
      username: release-robot
      password: ${robotPassword}

  login:
    type: rancher2:GlobalRoleBinding
    properties:
      globalRoleId: user-base
      userId: ${robot.id}

  releases:
    type: rancher2:CustomUserToken
    properties:
      username: ${robot.username}
      password: ${robotPassword}
      ttl: 604800
    options:
      dependsOn:
        - ${login}

outputs:
  token: ${releases.token}
