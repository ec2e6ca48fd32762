name: rancher-get-rancher-backup
description: Find the newest file of a backup
runtime: yaml

variables:
  nightly:
    fn::invoke:
      function: rancher2:getRancherBackup
      arguments:
        name: nightly

outputs:
  newestFile: ${nightly.filename}
