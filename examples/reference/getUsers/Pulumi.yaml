name: rancher-get-users
description: List the people who can log in
runtime: yaml

variables:
  found:
    fn::invoke:
      function: rancher2:getUsers
      arguments:
        enabled: true

outputs:
  users: ${found.users}
