package auth

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/domains/access"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/fields"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

const (
	authCleanupKey = "management.cattle.io/auth-provider-cleanup"
	// searchPassword is the one credential in a SAML provider's openLdapConfig.
	searchPassword = "serviceAccountPassword"
)

// authProviders gives each provider's Norman type.
var authProviders = map[string]string{
	"activedirectory": "activeDirectoryConfig", "adfs": "adfsConfig", "azuread": "azureADConfig", "cognito": "cognitoConfig",
	"freeipa": "freeIpaConfig", "genericoidc": "genericOIDCConfig", "github": "githubConfig", "githubapp": "githubAppConfig",
	"keycloak": "keyCloakConfig", "keycloakoidc": "keyCloakOIDCConfig", "oidc": "oidcConfig", "okta": "oktaConfig",
	"openldap": "openLdapConfig", "ping": "pingConfig", "googleoauth": "googleOauthConfig", "shibboleth": "shibbolethConfig",
}

func seedAuthConfigs(s *core.Server) {
	s.Install(authConfigs.Named(kinds.Local), object{"type": "localConfig", "enabled": true})
	defer s.Edit(authConfigs.Named("activedirectory"), func(o object) {
		tree.Annotate(o, "migration-ad-guid-migration-status", "Finished")
		tree.Annotate(o, "migration-statusLastUpdated", s.Timestamp())
	})
	for name, typ := range authProviders {
		if name == "githubapp" && !s.Since(13) {
			continue
		}
		hasLogout := slices.Contains([]string{
			"adfs", "azuread", "cognito", "genericoidc", "keycloak", "keycloakoidc", "oidc", "okta", "ping", "shibboleth",
		}, name)
		s.Install(authConfigs.Named(name), object{
			"type": typ, "enabled": false, "status": object{}, "logoutAllSupported": hasLogout, "metadata": object{
				"labels":      object{"cattle.io/creator": "norman"},
				"annotations": object{authCleanupKey: "rancher-locked"},
			},
		})
	}
}

// authConfigController arms the cleanup of a provider that is enabled, and runs it on one that is then disabled.
func authConfigController() core.Controller {
	return core.Controller{Changed: func(s *core.Server, w *core.Write) {
		s.Later(func() {
			s.Edit(w.Ref, func(o object) {
				migrateSecrets(s, o)
				switch cleanup := tree.Annotation(o, authCleanupKey); {
				case tree.Flag(o, "enabled") && cleanup == "rancher-locked":
					tree.Annotate(o, authCleanupKey, "unlocked")
				case !tree.Flag(o, "enabled") && cleanup == "unlocked":
					resetAuth(s, o)
				case w.Name == "okta":
					// Rancher writes it back from its Go type, which has an LDAP block.
					tree.Fill(o, "entityID", "")
					tree.Fill(o, "openLdapConfig", object{})
				}
			})
		})
	}}
}

// migrateSecrets marks a provider that is enabled (Rancher, pkg/controllers/management/secretmigrator/authconfig.go).
// The first time, it moves a search's password into a secret, even if what it finds is already that secret's name.
func migrateSecrets(s *core.Server, config object) {
	done := "SecretsMigrated"
	if tree.NameOf(config) == "okta" {
		done = "OktaPasswordMigrated"
	}
	if !tree.Flag(config, "enabled") || tree.Holds(config, done) {
		return
	}
	if found := tree.Str(config, "openLdapConfig."+searchPassword); found != "" {
		s.Edit(authSecret(config, searchPassword), func(o object) { o["data"] = object{strings.ToLower(searchPassword): tree.Encode(found)} })
	}
	s.Satisfy(config, done)
}

// resetAuth wipes a provider's settings and secrets, and the bindings of its principals.
func resetAuth(s *core.Server, config object) {
	for _, f := range fields.Of(tree.Str(config, "type")) {
		if f.WriteOnly {
			s.Erase(authSecret(config, f.Name))
		}
		if f.Name != "logoutAllSupported" {
			delete(config, f.Name)
		}
	}
	delete(config, "status")
	s.Erase(authSecret(config, searchPassword))
	tree.Annotate(config, authCleanupKey, "rancher-locked")
	for _, bindings := range []*kinds.Kind{kinds.GlobalBindings, kinds.ClusterBindings, kinds.ProjectBindings} {
		s.EraseWhere(bindings.All(), func(o object) bool {
			return strings.HasPrefix(cmp.Or(tree.Str(o, "groupPrincipalName"), tree.Str(o, "userPrincipalName")), tree.NameOf(config)+"_")
		})
	}
}

func authSecret(config object, field string) kinds.Ref {
	return kinds.Secrets.At(kinds.GlobalData, strings.ToLower(tree.Str(config, "type")+"-"+field))
}

func authConfigTypes() []*core.NormanType {
	refused := func(c *core.Call) (core.Answer, error) { return core.Answer{}, core.NotAllowed(c.Method) }
	all := []*core.NormanType{{
		Name: "authConfig", Kind: authConfigs, Post: refused,
		Read: func(c *core.Call, o, v object) {
			if t := c.Type(tree.Str(o, "type")); t != nil {
				tree.MergePatch(v, c.View(t, o))
			}
			v["type"] = o["type"]
		},
		Put: func(*core.Call, kinds.Ref) (core.Answer, error) {
			return core.Answer{}, core.Refuse(500, "ServerError", "an auth config is updated through the path of its own type")
		},
	}}
	for _, name := range authProviders {
		t := &core.NormanType{
			Name: name, Kind: authConfigs, Post: refused, Write: storeAuthSecrets,
			Paths: map[string]string{"logoutAllSupported": ""},
			Owns:  func(_ *core.Call, o object) bool { return o["type"] == name },
			Read: func(_ *core.Call, o, v object) {
				v["baseType"], v["logoutAllSupported"] = "authConfig", o["logoutAllSupported"]
			},
			Remove: func(c *core.Call, _ kinds.Ref) (core.Answer, error) { return refused(c) },
		}
		t.Actions = map[string]func(*core.Call, kinds.Ref) (core.Answer, error){"disable": disableAuth}
		if _, isDirectory := fields.Find(name, "servers"); isDirectory {
			t.Actions["testAndApply"] = func(c *core.Call, r kinds.Ref) (core.Answer, error) { return testAndApply(c, t, r) }
		}
		all = append(all, t)
	}
	return all
}

// storeAuthSecrets moves each password that was sent into a secret, and leaves that secret's name in its place
// (Rancher, pkg/auth/api/secrets/store.go). A new value replaces the whole secret.
func storeAuthSecrets(c *core.Call, in object, w *core.Write) error {
	store := func(sent, stored object, field string) {
		value, r, key := tree.Encode(tree.Str(sent, field)), authSecret(w.Obj, field), strings.ToLower(field)
		if value == "" {
			return
		}
		if tree.Child(c.Ensure(r, object{"type": "Opaque"}), "data")[key] != value {
			c.Edit(r, func(o object) { o["data"] = object{key: value} })
		}
		stored[field] = r.ID(":")
	}
	for _, f := range fields.Of(tree.Str(w.Obj, "type")) {
		if f.WriteOnly {
			store(in, w.Obj, f.Name)
		}
	}
	store(tree.Child(in, "openLdapConfig"), tree.Child(w.Obj, "openLdapConfig"), searchPassword)
	return nil
}

// testAndApply contacts no directory. A server whose name starts with "unreachable" plays one that is down,
// and a password that starts with "wrong" is refused.
func testAndApply(c *core.Call, t *core.NormanType, r kinds.Ref) (core.Answer, error) {
	config, session := tree.Child(c.Body, "ldapConfig"), "Token via LDAP Configuration"
	if t.Name == "activeDirectoryConfig" {
		config, session = tree.Child(c.Body, "activeDirectoryConfig"), "Token via AD Configuration"
	}
	config, err := core.Accept(t.Name, config, true)
	if err != nil {
		return core.Answer{}, err
	}
	for _, server := range tree.Texts(config, "servers") {
		if strings.HasPrefix(server, "unreachable") {
			return core.Answer{}, core.Refuse(500, "ServerError", `LDAP Result Code 200 "Network Error": dial tcp: lookup %s: no such host`, server)
		}
	}
	if tree.Str(c.Body, "username") == "" || tree.Str(c.Body, "password") == "" {
		return core.Answer{}, core.Refuse(422, "MissingRequired", "username and password not provided")
	}
	if strings.HasPrefix(tree.Str(c.Body, "password"), "wrong") {
		return core.Answer{}, core.Refuse(401, "Unauthorized", "Unauthorized")
	}
	config["enabled"] = true
	if _, err := c.NormanUpdate(t, r, config); err != nil {
		return core.Answer{}, err
	}
	// The caller gets a session that never expires (Rancher, pkg/auth/providers/ldap/ldap_actions.go and
	// activedirectory/activedirectory_actions.go, testAndApply).
	access.Mint(c.Server, "token-", c.User, 0, object{
		"description": session, "isDerived": false, "authProvider": r.Name, "metadata": object{"labels": object{access.TokenKindKey: "session"}},
	})
	return core.OK(nil)
}

func disableAuth(c *core.Call, r kinds.Ref) (core.Answer, error) {
	o, err := c.Fetch("update", r)
	if err != nil {
		return core.Answer{}, err
	}
	if !tree.Flag(o, "enabled") {
		return core.Answer{}, core.Refuse(404, "ActionNotAvailable", "")
	}
	c.Commit(&core.Write{Ref: r, Old: o, Obj: tree.MergePatch(tree.Clone(o), object{"enabled": false})})
	return core.OK(nil)
}
