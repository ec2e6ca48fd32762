package fields

// The fields that several providers have in common.
const (
	saml = `accessMode!(required|restricted|unrestricted) allowedPrincipalIds:[]ref displayNameField!
		enabled:bool=false entityID groupsField! idpMetadataContent! logoutAllEnabled:bool=false
		logoutAllForced:bool=false logoutAllSupported:bool=false name^ rancherApiHost! spCert! spKey!$
		status~:authConfigStatus uidField! userNameField!`
	oidc = `accessMode!(required|restricted|unrestricted) acrValue allowedPrincipalIds:[]ref authEndpoint
		certificate clientAuthenticatedSearch:bool=false clientId! clientSecret!$ emailClaim
		enabled:bool=false endSessionEndpoint groupSearchEnabled:bool groupsClaim issuer! jwksUrl
		logoutAllEnabled:bool=false logoutAllForced:bool=false logoutAllSupported:bool=false name^ nameClaim
		pkceMethod privateKey$ rancherApiHost rancherUrl! scope status~:authConfigStatus tokenEndpoint
		userInfoEndpoint`
	ldap = `accessMode!(required|restricted|unrestricted) allowedPrincipalIds:[]ref certificate
		connectionTimeout!:int=5000 enabled:bool=false groupDNAttribute=entryDN
		groupMemberMappingAttribute!=member groupMemberUserAttribute=entryDN groupNameAttribute!=cn
		groupObjectClass!=groupOfNames groupSearchAttribute!=cn groupSearchBase groupSearchFilter
		logoutAllSupported:bool=false name^ nestedGroupMembershipEnabled:bool=false port!:int=389
		searchUsingServiceAccount:bool=false servers!:[]string serviceAccountDistinguishedName!
		serviceAccountPassword!$ starttls:bool=false status~:authConfigStatus tls!:bool=false
		userDisabledBitMask:int=0 userEnabledAttribute userLoginAttribute!=uid userLoginFilter
		userMemberAttribute!=memberOf userNameAttribute!=cn userObjectClass!=inetOrgPerson
		userSearchAttribute!=uid|sn|givenName userSearchBase! userSearchFilter`
)

// auth holds the Norman types of the authentication providers.
var auth = map[string]string{
	"activeDirectoryConfig": `accessMode!(required|restricted|unrestricted) allowedPrincipalIds:[]ref certificate
		connectionTimeout!:int=5000 defaultLoginDomain enabled:bool=false
		groupDNAttribute!=distinguishedName groupMemberMappingAttribute!=member
		groupMemberUserAttribute!=distinguishedName groupNameAttribute!=name groupObjectClass!=group
		groupSearchAttribute!=sAMAccountName groupSearchBase groupSearchFilter logoutAllSupported:bool=false
		name^ nestedGroupMembershipEnabled:bool=false port:int=389 servers!:[]string
		serviceAccountPassword!$ serviceAccountUsername! starttls:bool=false status~:authConfigStatus
		tls:bool=false userDisabledBitMask:int=2 userEnabledAttribute!=userAccountControl
		userLoginAttribute!=sAMAccountName userLoginFilter userNameAttribute!=name userObjectClass!=person
		userSearchAttribute!=sAMAccountName|sn|givenName userSearchBase! userSearchFilter`,
	"adfsConfig": saml,
	"authConfig": `accessMode!(required|restricted|unrestricted) allowedPrincipalIds:[]ref enabled:bool=false
		logoutAllSupported:bool=false name^ status~:authConfigStatus`,
	"authConfigStatus": `conditions~:[]any`,
	"azureADConfig": `accessMode!(required|restricted|unrestricted) allowedPrincipalIds:[]ref applicationId!
		applicationSecret!$ authEndpoint! deviceAuthEndpoint enabled:bool=false endSessionEndpoint
		endpoint!=https://login.microsoftonline.com/ graphEndpoint! groupMembershipFilter
		logoutAllEnabled:bool=false logoutAllForced:bool=false logoutAllSupported:bool=false name^
		rancherUrl! status~:authConfigStatus tenantId! tokenEndpoint!`,
	"cognitoConfig": oidc,
	"freeIpaConfig": `accessMode!(required|restricted|unrestricted) allowedPrincipalIds:[]ref certificate
		connectionTimeout!:int=5000 enabled:bool=false groupDNAttribute=entrydn
		groupMemberMappingAttribute!=member groupMemberUserAttribute=entrydn groupNameAttribute!=cn
		groupObjectClass!=groupofnames groupSearchAttribute!=cn groupSearchBase groupSearchFilter
		logoutAllSupported:bool=false name^ port!:int=389 searchUsingServiceAccount:bool=false
		servers!:[]string serviceAccountDistinguishedName! serviceAccountPassword!$ starttls:bool=false
		status~:authConfigStatus tls!:bool=false userDisabledBitMask:int=0 userEnabledAttribute
		userLoginAttribute!=uid userLoginFilter userMemberAttribute!=memberOf userNameAttribute!=givenName
		userObjectClass!=inetorgperson userSearchAttribute!=uid|sn|givenName userSearchBase!
		userSearchFilter`,
	"genericOIDCConfig": oidc,
	"githubAppConfig": `accessMode!(required|restricted|unrestricted) additionalClientIds~:{}string
		allowedPrincipalIds:[]ref appId! clientId! clientSecret!$ enabled:bool=false hostname!=github.com
		hostnameToClientId~:{}string installationId logoutAllSupported:bool=false name^ privateKey!$
		status~:authConfigStatus tls!:bool=true`,
	"githubConfig": `accessMode!(required|restricted|unrestricted) additionalClientIds~:{}string
		allowedPrincipalIds:[]ref clientId! clientSecret!$ enabled:bool=false hostname!=github.com
		hostnameToClientId~:{}string logoutAllSupported:bool=false name^ status~:authConfigStatus
		tls!:bool=true`,
	"googleOauthConfig": `accessMode!(required|restricted|unrestricted) adminEmail! allowedPrincipalIds:[]ref
		enabled:bool=false hostname!^ logoutAllSupported:bool=false name^ nestedGroupMembershipEnabled:bool=false
		oauthCredential!$ serviceAccountCredential!$ status~:authConfigStatus
		userInfoEndpoint!=https://openidconnect.googleapis.com/v1/userinfo`,
	"keyCloakConfig":     saml,
	"keyCloakOIDCConfig": oidc,
	"ldapConfig":         ldap,
	"ldapFields": `certificate connectionTimeout!:int=5000 groupDNAttribute=entryDN groupMemberMappingAttribute!=member
		groupMemberUserAttribute=entryDN groupNameAttribute!=cn groupObjectClass!=groupOfNames
		groupSearchAttribute!=cn groupSearchBase groupSearchFilter nestedGroupMembershipEnabled:bool=false
		port!:int=389 searchUsingServiceAccount:bool=false servers!:[]string
		serviceAccountDistinguishedName! serviceAccountPassword!$ starttls:bool=false tls!:bool=false
		userDisabledBitMask:int=0 userEnabledAttribute userLoginAttribute!=uid userLoginFilter
		userMemberAttribute!=memberOf userNameAttribute!=cn userObjectClass!=inetOrgPerson
		userSearchAttribute!=uid|sn|givenName userSearchBase! userSearchFilter`,
	"oidcConfig":       oidc,
	"oktaConfig":       saml + ` openLdapConfig:ldapFields`,
	"shibbolethConfig": saml + ` openLdapConfig:ldapFields`,
	"openLdapConfig":   ldap,
	"pingConfig":       saml,
}
