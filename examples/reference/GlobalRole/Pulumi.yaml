name: rancher-global-role
description: A role that reads settings, and sees the projects of every downstream cluster
runtime: yaml

resources:
  auditor:
    type: rancher2:GlobalRole
    properties:
      description: Reads, and changes nothing
      inheritedClusterRoles: [projects-view]
      rules:
        - apiGroups: [management.cattle.io]
          resources: [settings]
          verbs: [get, list, watch]
      inheritedNamespacedRules:
        - namespace: kube-system
          rules:
            - apiGroups: [""]
              resources: [events]
              verbs: [get, list]
