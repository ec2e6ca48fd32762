package auth

import (
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

const ldapSession = "Token via LDAP Configuration"

// LDAPArgs declares login against OpenLDAP or FreeIPA.
type LDAPArgs struct {
	LDAPSettings
	Directory
}

// LDAPSettings are what such a directory does not share with Active Directory.
type LDAPSettings struct {
	// ServiceAccountDistinguishedName is the account that Rancher searches with.
	ServiceAccountDistinguishedName string `pulumi:"serviceAccountDistinguishedName" provider:"secret"`
	// Certificate is the authority that signed the servers' certificates: PEM, as it is or encoded in base64.
	Certificate string `pulumi:"certificate,optional" provider:"secret" wire:",decodedpem"`
	// UserMemberAttribute is the attribute of a user that lists their groups.
	UserMemberAttribute string `pulumi:"userMemberAttribute,optional" wire:",computed"`
	// UserSearchFilter is an LDAP filter on the users that a search offers. It does not limit logins.
	UserSearchFilter string `pulumi:"userSearchFilter,optional"`
	// GroupSearchFilter is an LDAP filter on the groups that a search offers.
	GroupSearchFilter string `pulumi:"groupSearchFilter,optional"`
	// UserDisabledBitMask is the bits of `userEnabledAttribute` that mark a disabled account.
	UserDisabledBitMask int `pulumi:"userDisabledBitMask,optional" wire:",computed"`
	// SearchUsingServiceAccount reads a user's entry and groups as the service account, and not as that user.
	SearchUsingServiceAccount bool `pulumi:"searchUsingServiceAccount,optional"`
}

type ldapState struct {
	LDAPArgs
	Identity
}

// ldapDefaults are Rancher's, which differ between the two directories in four values.
func ldapDefaults(userClass, userName, groupClass, entryDN string) rancher.Object {
	return rancher.Object{
		"userObjectClass": userClass, "userLoginAttribute": "uid", "userNameAttribute": userName,
		"userSearchAttribute": "uid|sn|givenName", "userMemberAttribute": "memberOf", "userDisabledBitMask": int64(0),
		"groupObjectClass": groupClass, "groupNameAttribute": "cn", "groupSearchAttribute": "cn",
		"groupDNAttribute": entryDN, "groupMemberMappingAttribute": "member", "groupMemberUserAttribute": entryDN,
	}
}

var openLDAPDefaults = ldapDefaults("inetOrgPerson", "cn", "groupOfNames", "entryDN")

// AuthConfigOpenLdap lets users log in with their passwords in an OpenLDAP directory. Its ID is `openldap`.
//
// By default, users are of the class `inetOrgPerson`, groups of the class `groupOfNames`, and a login is a `uid`.
var AuthConfigOpenLdap = provider[LDAPArgs, ldapState]{
	name: "AuthConfigOpenLdap", id: "openldap", normanType: "openLdapConfig",
	validate: validateDirectory[LDAPArgs],
	test:     testLogin[LDAPArgs, ldapState]("ldapConfig", ldapSession),
	defaults: openLDAPDefaults,
}.resource()

// AuthConfigFreeIpa lets users log in with their FreeIPA passwords. Its ID is `freeipa`.
//
// The defaults fit FreeIPA's own schema. FreeIPA resolves nested groups itself, so
// `nestedGroupMembershipEnabled` gives a warning.
var AuthConfigFreeIpa = provider[LDAPArgs, ldapState]{
	name: "AuthConfigFreeIpa", id: "freeipa", normanType: "freeIpaConfig",
	validate: func(c *engine.Check[LDAPArgs]) {
		validateDirectory(c)
		if c.Args.NestedGroupMembershipEnabled {
			c.Warn("nestedGroupMembershipEnabled", "Rancher has no such setting for FreeIPA, which resolves nested groups itself; remove it")
		}
	},
	observe: func(v *engine.View[LDAPArgs, ldapState], config rancher.Object) {
		if declared := v.Input("nestedGroupMembershipEnabled"); declared.IsBool() {
			config["nestedGroupMembershipEnabled"] = declared.AsBool() // or it would be drift that no write repairs
		}
	},
	test:     testLogin[LDAPArgs, ldapState]("ldapConfig", ldapSession),
	defaults: ldapDefaults("inetorgperson", "givenName", "groupofnames", "entrydn"),
}.resource()
