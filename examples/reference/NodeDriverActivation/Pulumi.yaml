name: rancher-node-driver-activation
description: Turn on the OpenStack driver
runtime: yaml

resources:
  openstack:
    type: rancher2:NodeDriverActivation
    properties:
      driver: openstack
