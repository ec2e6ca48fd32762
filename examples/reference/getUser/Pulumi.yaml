name: rancher-get-user
description: Find a user's ID by their login name
runtime: yaml

variables:
  admin:
    fn::invoke:
      function: rancher2:getUser
      arguments:
        username: admin

outputs:
  userId: ${admin.id}
