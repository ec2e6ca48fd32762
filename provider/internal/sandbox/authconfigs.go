package sandbox

import (
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/fields"
)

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
				"annotations": object{"management.cattle.io/auth-provider-cleanup": "rancher-locked"},
			},
		})
	}
}

// authConfigController writes Okta's config back from Rancher's Go type, which adds an empty LDAP block.
func authConfigController() controller {
	return controller{changed: func(s *Server, w *write) {
		if w.name == "okta" {
			s.later(func() {
				s.edit(w.ref, func(o object) {
					fill(o, "entityID", "")
					fill(o, "openLdapConfig", object{})
				})
			})
		}
	}}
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
	typ := str(w.obj, "type")
	for _, f := range fields.Of(typ) {
		if !f.WriteOnly {
			continue
		}
		key := strings.ToLower(f.Name)
		r := secrets.at(globalData, strings.ToLower(typ)+"-"+key)
		if set(w.obj, f.Name, w.old[f.Name]); str(in, f.Name) != "" {
			c.ensure(r, object{"type": "Opaque"})
			c.edit(r, func(o object) { o["data"] = object{key: encode(str(in, f.Name))} })
			w.obj[f.Name] = r.id(":")
		}
	}
	return nil
}

// testAndApply contacts no directory. A server whose name starts with "unreachable" plays one that is down.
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
	config["enabled"] = true
	if _, err := c.normanUpdate(t, r, config); err != nil {
		return reply{}, err
	}
	return ok(nil)
}

// disableAuth resets the fields and deletes the secrets.
func (c *call) disableAuth(r ref) (reply, error) {
	o, err := c.fetch("update", r)
	if err != nil {
		return reply{}, err
	}
	if !flag(o, "enabled") {
		return reply{}, refuse(404, "ActionNotAvailable", "")
	}
	c.edit(r, func(o object) {
		for _, f := range fields.Of(str(o, "type")) {
			if f.WriteOnly {
				c.erase(secrets.at(globalData, strings.TrimPrefix(str(o, f.Name), globalData+":")))
			}
			if f.Name != "logoutAllSupported" && f.Name != "status" {
				delete(o, f.Name)
			}
		}
		o["enabled"] = false
	})
	return ok(nil)
}
