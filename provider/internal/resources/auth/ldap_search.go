package auth

import (
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

const searchField = "openLdapConfig"

// LDAPSearch is an OpenLDAP directory in which Rancher finds users and groups, which SAML cannot list. An attribute
// that is unset has the default that AuthConfigOpenLdap gives it.
type LDAPSearch struct {
	LDAPSettings
	DirectorySettings
}

// observeSearch hides a search that has no server, and one that the program does not declare. That one is
// shown without its password, and is kept by a write that omits it.
func observeSearch(v *engine.View[SearchableSAMLArgs, searchableSAMLState], config rancher.Object) {
	isOurs := !v.Input(searchField).IsNull() || v.Dropped(searchField) || v.Phase == engine.Importing
	if !isOurs || len(config.Strings(searchField, "servers")) == 0 {
		delete(config, searchField)
	}
}

func writeSearch(_ *engine.View[SearchableSAMLArgs, searchableSAMLState], desired rancher.Object) {
	if search := desired.Map(searchField); search != nil {
		fill(search, openLDAPDefaults)
	}
}

func validateSearch(c *engine.Check[SearchableSAMLArgs]) {
	validateSAML(c)
	if search := c.Args.OpenLdapConfig; search != nil {
		validateServers(c, searchField+".servers", search.Servers, true)
	}
}
