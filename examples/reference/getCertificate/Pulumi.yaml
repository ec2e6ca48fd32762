name: rancher-get-certificate
description: Read a project's TLS certificate
runtime: yaml

variables:
  project:
    fn::invoke:
      function: rancher2:getProject
      arguments:
        clusterId: local
        name: payments
  wildcard:
    fn::invoke:
      function: rancher2:getCertificate
      arguments:
        projectId: ${project.id}
        name: wildcard

outputs:
  certs: ${wildcard.certs}
