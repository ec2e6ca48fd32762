name: rancher-node-driver
description: Add a node driver that Rancher does not ship with
runtime: yaml

resources:
  metal:
    type: rancher2:NodeDriver
    properties:
      name: metal
      url: https://drivers.example.com/docker-machine-driver-metal
      active: true
      builtin: false
