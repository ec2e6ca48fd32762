package sandbox

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/fields"
)

const authCleanupKey = "management.cattle.io/auth-provider-cleanup"

// authProviders gives each provider's Norman type.
var authProviders = map[string]string{
	"activedirectory": "activeDirectoryConfig", "adfs": "adfsConfig", "azuread": "azureADConfig", "cognito": "cognitoConfig",
	"freeipa": "freeIpaConfig", "genericoidc": "genericOIDCConfig", "github": "githubConfig", "githubapp": "githubAppConfig",
	"keycloak": "keyCloakConfig", "keycloakoidc": "keyCloakOIDCConfig", "oidc": "oidcConfig", "okta": "oktaConfig",
	"openldap": "openLdapConfig", "ping": "pingConfig",
}

func (s *Server) seedAuthConfigs() {
	s.install(authConfigs.named(local), object{"type": "localConfig", "enabled": true})
	s.install(authConfigs.named("googleoauth"), object{"type": "googleOauthConfig", "enabled": false})
	s.install(authConfigs.named("shibboleth"), object{"type": "shibbolethConfig", "enabled": false})
	defer s.edit(authConfigs.named("activedirectory"), func(o object) {
		annotate(o, "migration-ad-guid-migration-status", "Finished")
		annotate(o, "migration-statusLastUpdated", s.timestamp())
	})
	for name, typ := range authProviders {
		if name == "githubapp" && !s.since(13) {
			continue
		}
		hasLogout := slices.Contains([]string{
			"adfs", "azuread", "cognito", "genericoidc", "keycloak", "keycloakoidc", "oidc", "okta", "ping",
		}, name)
		s.install(authConfigs.named(name), object{
			"type": typ, "enabled": false, "status": object{}, "logoutAllSupported": hasLogout, "metadata": object{
				"labels":      object{"cattle.io/creator": "norman"},
				"annotations": object{authCleanupKey: "rancher-locked"},
			},
		})
	}
}

// authConfigController arms the cleanup of a provider that is enabled, and runs it on one that is then disabled.
func authConfigController() controller {
	return controller{changed: func(s *Server, w *write) {
		s.later(func() {
			s.edit(w.ref, func(o object) {
				switch cleanup := annotation(o, authCleanupKey); {
				case flag(o, "enabled") && cleanup == "rancher-locked":
					annotate(o, authCleanupKey, "unlocked")
				case !flag(o, "enabled") && cleanup == "unlocked":
					s.resetAuth(o)
				case w.name == "okta":
					// Rancher writes it back from its Go type, which has an LDAP block.
					fill(o, "entityID", "")
					fill(o, "openLdapConfig", object{})
				}
			})
		})
	}}
}

// resetAuth wipes a provider's settings and secrets, and the bindings of its principals.
func (s *Server) resetAuth(config object) {
	for _, f := range fields.Of(str(config, "type")) {
		if f.WriteOnly {
			s.erase(authSecret(config, f.Name))
		}
		if f.Name != "logoutAllSupported" && f.Name != "status" {
			delete(config, f.Name)
		}
	}
	annotate(config, authCleanupKey, "rancher-locked")
	for _, bindings := range []*kind{globalBindings, clusterBindings, projectBindings} {
		s.eraseWhere(bindings.all(), func(o object) bool {
			return strings.HasPrefix(cmp.Or(str(o, "groupPrincipalName"), str(o, "userPrincipalName")), nameOf(config)+"_")
		})
	}
}

func authSecret(config object, field string) ref {
	return secrets.at(globalData, strings.ToLower(str(config, "type")+"-"+field))
}

func authConfigTypes() []*normanType {
	refused := func(c *call) (reply, error) { return reply{}, notAllowed(c.method) }
	all := []*normanType{{
		name: "authConfig", kind: authConfigs, post: refused,
		read: func(c *call, o, v object) {
			if t := c.types[strings.ToLower(str(o, "type"))+"s"]; t != nil {
				mergePatch(v, c.view(t, o))
			}
			v["type"] = o["type"]
		},
		put: func(*call, ref) (reply, error) {
			return reply{}, refuse(500, "ServerError", "an auth config is updated through the path of its own type")
		},
	}}
	for _, name := range authProviders {
		t := &normanType{
			name: name, kind: authConfigs, post: refused, write: (*call).storeAuthSecrets,
			paths: map[string]string{"logoutAllSupported": ""},
			owns:  func(_ *call, o object) bool { return o["type"] == name },
			read: func(_ *call, o, v object) {
				v["baseType"], v["logoutAllSupported"] = "authConfig", o["logoutAllSupported"]
			},
			remove: func(c *call, _ ref) (reply, error) { return refused(c) },
		}
		t.actions = map[string]func(*call, ref) (reply, error){"disable": (*call).disableAuth}
		if _, isDirectory := fields.Find(name, "servers"); isDirectory {
			t.actions["testAndApply"] = func(c *call, r ref) (reply, error) { return c.testAndApply(t, r) }
		}
		all = append(all, t)
	}
	return all
}

// storeAuthSecrets moves each password that was sent into a secret, and leaves that secret's name in its place.
func (c *call) storeAuthSecrets(in object, w *write) error {
	for _, f := range fields.Of(str(w.obj, "type")) {
		if r := authSecret(w.obj, f.Name); f.WriteOnly && str(in, f.Name) != "" {
			c.ensure(r, object{"type": "Opaque"})
			c.edit(r, func(o object) { o["data"] = object{strings.ToLower(f.Name): encode(str(in, f.Name))} })
			w.obj[f.Name] = r.id(":")
		}
	}
	return nil
}

// testAndApply contacts no directory. A server whose name starts with "unreachable" plays one that is down,
// and a password that starts with "wrong" is refused.
func (c *call) testAndApply(t *normanType, r ref) (reply, error) {
	config := child(c.body, "ldapConfig")
	if t.name == "activeDirectoryConfig" {
		config = child(c.body, "activeDirectoryConfig")
	}
	config, err := accept(t.name, config, true)
	if err != nil {
		return reply{}, err
	}
	for _, server := range texts(config, "servers") {
		if strings.HasPrefix(server, "unreachable") {
			return reply{}, refuse(500, "ServerError", `LDAP Result Code 200 "Network Error": dial tcp: lookup %s: no such host`, server)
		}
	}
	if str(c.body, "username") == "" || str(c.body, "password") == "" {
		return reply{}, refuse(422, "MissingRequired", "username and password not provided")
	}
	if strings.HasPrefix(str(c.body, "password"), "wrong") {
		return reply{}, refuse(401, "Unauthorized", "Unauthorized")
	}
	config["enabled"] = true
	if _, err := c.normanUpdate(t, r, config); err != nil {
		return reply{}, err
	}
	return ok(nil)
}

func (c *call) disableAuth(r ref) (reply, error) {
	o, err := c.fetch("update", r)
	if err != nil {
		return reply{}, err
	}
	if !flag(o, "enabled") {
		return reply{}, refuse(404, "ActionNotAvailable", "")
	}
	c.commit(&write{ref: r, old: o, obj: mergePatch(clone(o), object{"enabled": false})})
	return ok(nil)
}
