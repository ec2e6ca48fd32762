// Package auth declares the providers that users log in through. Rancher has one object for each, which is
// never created or deleted, so all of them share the steps in provider.go.
package auth

import "github.com/pulumi/pulumi-rancher2/provider/internal/engine"

// All lists the package's resources.
var All = []engine.Entry{
	AuthConfigActiveDirectory,
	AuthConfigAdfs,
	AuthConfigAzureAd,
	AuthConfigCognito,
	AuthConfigFreeIpa,
	AuthConfigGenericOidc,
	AuthConfigGithub,
	AuthConfigGithubapp,
	AuthConfigGoogleOauth,
	AuthConfigKeycloak,
	AuthConfigKeycloakOidc,
	AuthConfigOkta,
	AuthConfigOpenLdap,
	AuthConfigPing,
	AuthConfigShibboleth,
}
