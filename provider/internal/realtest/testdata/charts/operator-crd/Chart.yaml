apiVersion: v2
name: operator-crd
description: Defines Gadget in a group of the namespace's own, unless global.group names one to share.
version: 1.1.0
olderVersions: [1.0.0]
