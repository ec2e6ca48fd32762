name: import-terraform
description: Write import files for the resources in a Terraform state
runtime: yaml

variables:
  file:
    fn::invoke:
      function: rancher2:getImportFile
      arguments:
        terraformState:
          fn::secret:
            fn::readFile: terraform.tfstate

outputs:
  parts: ${file.parts}
  skipped: ${file.skipped}
