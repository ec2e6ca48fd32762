package auth

import (
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// apiHostOf is Rancher's address in the URL that a login returns to.
func apiHostOf(rancherURL string) string {
	return strings.TrimSuffix(strings.TrimRight(strings.TrimSpace(rancherURL), "/"), "/verify-auth")
}

// writeAPIHost gives PKCE the host without which Rancher skips it in silence, and never sends an empty one,
// which makes the login's URL relative (pkg/auth/providers/oidc/oidc_provider.go, getRedirectURL).
func writeAPIHost[A withOIDC, S any](v *engine.View[A, S], desired rancher.Object) {
	const field = "rancherApiHost"
	old, host := v.OldArgs.oidc(), desired.String(field)
	if v.Args.oidc().RancherAPIHost == "" && old.PKCEMethod != "" && host == apiHostOf(old.RancherURL) {
		host = "" // it was derived, and follows what it was derived from
	}
	if host == "" && desired.String("pkceMethod") != "" {
		host = apiHostOf(desired.String("rancherUrl"))
	}
	if desired[field] = host; host == "" {
		delete(desired, field)
	}
}

// planAPIHost leaves unknown in a preview the host that an update may derive.
func planAPIHost[A, S withOIDC](plan *engine.Plan[A, S]) {
	live := plan.State.oidc()
	lacks := live.PKCEMethod != "" && live.RancherAPIHost == "" && len(plan.Changes) > 0
	if plan.Args.oidc().RancherAPIHost == "" && (lacks || plan.Changed("pkceMethod", "rancherUrl")) {
		plan.Renew("rancherApiHost")
	}
}
