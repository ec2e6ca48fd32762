package auth

import "github.com/pulumi/pulumi-rancher2/provider/internal/rancher"

// ActiveDirectoryArgs declares login against Active Directory.
type ActiveDirectoryArgs struct {
	// ServiceAccountUsername is the account that Rancher searches with.
	ServiceAccountUsername string `pulumi:"serviceAccountUsername" provider:"secret"`
	// DefaultLoginDomain is the NetBIOS domain of a user who logs in without one.
	DefaultLoginDomain string `pulumi:"defaultLoginDomain,optional"`
	// Certificate is the authority that signed the servers' certificates, in PEM.
	Certificate string `pulumi:"certificate,optional" provider:"secret" wire:",pem"`
	// UserSearchFilter is an LDAP filter on the users that a search offers. It does not limit logins.
	UserSearchFilter string `pulumi:"userSearchFilter,optional" wire:",computed"`
	// GroupSearchFilter is an LDAP filter on the groups that a search offers.
	GroupSearchFilter string `pulumi:"groupSearchFilter,optional" wire:",computed"`
	// UserDisabledBitMask is the bits of `userEnabledAttribute` that mark a disabled account.
	UserDisabledBitMask int `pulumi:"userDisabledBitMask,optional" default:"2"`
	Directory
}

type activeDirectoryState struct {
	ActiveDirectoryArgs
	Identity
}

// AuthConfigActiveDirectory lets users log in with their Active Directory passwords. Its ID is `activedirectory`.
//
// By default, users are of the class `person`, groups of the class `group`, and a login is a `sAMAccountName`.
var AuthConfigActiveDirectory = provider[ActiveDirectoryArgs, activeDirectoryState]{
	name: "AuthConfigActiveDirectory", id: "activedirectory", normanType: "activeDirectoryConfig",
	validate: validateDirectory[ActiveDirectoryArgs],
	test:     testLogin[ActiveDirectoryArgs, activeDirectoryState]("activeDirectoryConfig", "Token via AD Configuration"),
	defaults: rancher.Object{
		"userObjectClass": "person", "userLoginAttribute": "sAMAccountName", "userNameAttribute": "name",
		"userSearchAttribute": "sAMAccountName|sn|givenName", "userEnabledAttribute": "userAccountControl",
		"groupObjectClass": "group", "groupNameAttribute": "name", "groupSearchAttribute": "sAMAccountName",
		"groupDNAttribute": "distinguishedName", "groupMemberMappingAttribute": "member", "groupMemberUserAttribute": "distinguishedName",
	},
}.resource()
