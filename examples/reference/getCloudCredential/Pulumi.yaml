name: rancher-get-cloud-credential
description: Find the ID that a cluster takes for a credential
runtime: yaml

variables:
  aws:
    fn::invoke:
      function: rancher2:getCloudCredential
      arguments:
        name: aws

outputs:
  credentialId: ${aws.id}
