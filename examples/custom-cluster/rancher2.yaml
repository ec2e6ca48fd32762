# What an SDK says for the other languages: use this provider's plugin, and never download the bridged one.
packageDeclarationVersion: 1
name: rancher2
version: 14.0.0
downloadUrl: unpublished://run-make-install-in-pulumi-rancher2
