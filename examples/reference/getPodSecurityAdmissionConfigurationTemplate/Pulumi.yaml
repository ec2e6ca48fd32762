name: rancher-get-pod-security-admission-configuration-template
description: Read the namespaces that a template exempts
runtime: yaml

variables:
  baseline:
    fn::invoke:
      function: rancher2:getPodSecurityAdmissionConfigurationTemplate
      arguments:
        name: baseline

outputs:
  exemptions: ${baseline.exemptions}
