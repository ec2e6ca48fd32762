// An independent, native Pulumi provider for Rancher: clusters, credentials, projects, access and apps.
package rancher2
