package auth

import (
	"context"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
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

// resendSearchPassword undoes a fault of Rancher's. Once a provider is enabled, a controller moves the search's password
// into a secret. By then the field holds that secret's name, which so replaces the password (secretmigrator/authconfig.go).
func resendSearchPassword(ctx context.Context, op *engine.Op[SearchableSAMLArgs, searchableSAMLState]) error {
	search := op.Args.OpenLdapConfig
	if search == nil || !op.Args.Enabled || op.Phase == engine.Updating && !op.Resumes && op.Stored().Enabled && isMigrated(op.Live) {
		return nil
	}
	err := op.Wait(ctx, op.Shows(func(_ context.Context, v *engine.View[SearchableSAMLArgs, searchableSAMLState]) (await.Status, error) {
		return await.Status{Done: isMigrated(v.Live), Message: "waiting for Rancher to store the search's password"}, nil
	}))
	if err != nil {
		return err
	}
	return op.Wait(ctx, await.Success(func(ctx context.Context) error {
		_, err := op.Client.Put(ctx, op.API().ObjectPath(), rancher.Object{
			"type": op.Live["type"], searchField: rancher.Object{"serviceAccountPassword": search.ServiceAccountPassword},
		})
		return err
	}))
}

func isMigrated(config rancher.Object) bool {
	if config.String("id") == "okta" {
		return config.Condition("OktaPasswordMigrated").String("status") == "True"
	}
	return config.Condition("SecretsMigrated").String("status") == "True"
}

func validateSearch(c *engine.Check[SearchableSAMLArgs]) {
	validateSAML(c)
	if search := c.Args.OpenLdapConfig; search != nil {
		validateServers(c, searchField+".servers", search.Servers, true)
	}
}
