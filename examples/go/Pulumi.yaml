name: rancher-go
description: From an empty Rancher to a cluster, a project and a namespace
runtime: go
