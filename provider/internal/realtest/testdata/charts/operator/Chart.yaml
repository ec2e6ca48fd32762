apiVersion: v2
name: operator
description: A custom object, whose definition is in operator-crd.
version: 1.1.0
olderVersions: [1.0.0]
annotations:
  catalog.cattle.io/auto-install: operator-crd=match
