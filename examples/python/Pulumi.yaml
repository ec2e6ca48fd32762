name: rancher-python
description: From an empty Rancher to a cluster, a project and a namespace
runtime:
  name: python
  options:
    virtualenv: venv
