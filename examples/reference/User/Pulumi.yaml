name: rancher-user
description: A local user who can log in, and must choose a new password then
runtime: yaml

config:
  firstPassword: { type: string, secret: true }

resources:
  operator:
    type: rancher2:User
    properties:
      username: operator
      password: ${firstPassword}
      mustChangePassword: true

  login:
    type: rancher2:GlobalRoleBinding
    properties:
      globalRoleId: user
      userId: ${operator.id}
