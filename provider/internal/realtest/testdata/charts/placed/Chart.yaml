apiVersion: v2
name: placed
description: It fixes the name of its release, as Rancher's own charts do.
version: 1.0.0
annotations:
  catalog.cattle.io/release-name: its-own-name
