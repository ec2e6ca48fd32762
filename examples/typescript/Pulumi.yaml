name: rancher-typescript
description: From an empty Rancher to a cluster, a project and a namespace
runtime: nodejs
