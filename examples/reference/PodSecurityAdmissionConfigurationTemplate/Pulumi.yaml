name: rancher-pod-security-admission-configuration-template
description: Enforce the baseline standard, and warn of what the restricted one would refuse
runtime: yaml

resources:
  baseline:
    type: rancher2:PodSecurityAdmissionConfigurationTemplate
    properties:
      defaults: { enforce: baseline, warn: restricted }
      exemptions:
        namespaces: [kube-system, cattle-system]
