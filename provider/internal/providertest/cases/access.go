package cases

import "strings"

const (
	firstPassword  = "made-up-password-one"
	secondPassword = "made-up-password-two"
)

var (
	readPods    = Props{"apiGroups": []string{""}, "resources": []string{"pods", "pods/log"}, "verbs": []string{"get", "list"}}
	patchWeb    = Props{"apiGroups": []string{"apps"}, "resources": []string{"deployments"}, "resourceNames": []string{"web"}, "verbs": []string{"patch"}}
	readMetrics = Props{"nonResourceUrls": []string{"/metrics"}, "verbs": []string{"get"}}
)

func localUser(s *Stack, username string) *Resource {
	return s.Create("User", Props{"username": s.Name(username), "password": firstPassword})
}

// relabel is drift on an object of Norman's.
func relabel(collection string) func(*Stack, *Resource) {
	return func(s *Stack, r *Resource) {
		s.Edit(collection+"/"+r.ID, Props{"labels": Props{"team": "payments", "tier": "bronze"}})
	}
}

func outputsNamed(names ...string) func(*Resource) Props {
	return func(r *Resource) Props {
		args := Props{}
		for _, name := range names {
			args[name] = r.Out().String(name)
		}
		return args
	}
}

// binding is the case of one kind of binding, for one kind of subject.
func binding(kind, variant string, standardUser bool, declare func(*Stack) Props, lookup ...string) Case {
	return Case{
		Kind: kind, Variant: variant, StandardUser: standardUser,
		Declare: func(s *Stack) (Props, Props) {
			inputs := declare(s).With(Props{"name": s.Name("member-" + variant)})
			return withMetadata(inputs, inputs)
		},
		Drift:  relabel("/v3/" + strings.ToLower(kind) + "s"),
		Lookup: outputsNamed(append(lookup, "name")...),
	}
}

func inNewProject(s *Stack, subject Props) Props {
	return subject.With(Props{"projectId": s.Create("Project", Props{"clusterId": "local"}).ID, "roleTemplateId": "read-only"})
}

var access = []Case{
	{
		Kind: "User",
		Declare: func(s *Stack) (Props, Props) {
			user := Props{"username": s.Name("alice"), "name": "Alice", "description": "On call", "password": firstPassword, "enabled": true, "mustChangePassword": true}
			return withMetadata(user, user.With(Props{"name": "Alice B.", "password": secondPassword, "enabled": false, "mustChangePassword": false}))
		},
		Drift:  func(s *Stack, r *Resource) { s.Edit("/v3/users/"+r.ID, Props{"enabled": false}) },
		Lookup: outputsNamed("username"),
	},
	{
		Kind: "Token",
		Declare: func(s *Stack) (Props, Props) {
			token := Props{"description": s.Name("ci"), "ttl": 7200, "renew": true, "renewBefore": 600}
			return withMetadata(token, token.With(Props{"renewBefore": 900}))
		},
	},
	{
		Kind: "Token", Variant: "scoped", Replaces: true, StandardUser: true,
		Declare: func(s *Stack) (Props, Props) {
			token := Props{"description": s.Name("deploy"), "clusterId": "local", "ttl": 7200, "renew": false}
			return token, token.With(Props{"ttl": 3600})
		},
	},
	{
		Kind: "CustomUserToken",
		Declare: func(s *Stack) (Props, Props) {
			token := Props{
				"username": localUser(s, "robot").Out().String("username"), "password": firstPassword,
				"description": "Deployments", "clusterId": "local", "ttl": 7200, "renew": true, "renewBefore": 600,
			}
			return withMetadata(token, token)
		},
	},
	{
		Kind: "GlobalRole",
		Declare: func(s *Stack) (Props, Props) {
			role := Props{"name": s.Name("auditor"), "description": "Reads everything", "newUserDefault": false}
			return withMetadata(role.With(Props{
				"rules":                              []Props{patchWeb, readMetrics},
				"inheritedClusterRoles":              []string{"projects-view"},
				"namespacedRules":                    []Props{{"namespace": "fleet-default", "rules": []Props{readPods}}, {"namespace": "default", "rules": []Props{patchWeb}}},
				"inheritedNamespacedRules":           []Props{{"namespace": "monitoring", "rules": []Props{readPods, patchWeb}}},
				"inheritedFleetWorkspacePermissions": Props{"workspaceVerbs": []string{"get"}, "resourceRules": []Props{patchWeb}},
			}), role.With(Props{
				"rules":           []Props{readMetrics},
				"namespacedRules": []Props{{"namespace": "default", "rules": []Props{readPods}}},
			}))
		},
		Drift:  func(s *Stack, r *Resource) { s.Edit("/v3/globalRoles/"+r.ID, Props{"rules": []Props{readPods}}) },
		Lookup: outputsNamed("name"),
	},
	{
		Kind: "RoleTemplate", Variant: "project",
		Declare: func(s *Stack) (Props, Props) {
			role := Props{"name": s.Name("pod-reader"), "context": "project", "description": "Reads pods", "defaultRole": false}
			return withMetadata(
				role.With(Props{"rules": []Props{readPods, patchWeb}, "roleTemplateIds": []string{"configmaps-view"}, "hidden": true}),
				role.With(Props{"rules": []Props{patchWeb}, "locked": true}),
			)
		},
		Drift:  func(s *Stack, r *Resource) { s.Edit("/v3/roleTemplates/"+r.ID, Props{"rules": []Props{readPods}}) },
		Lookup: outputsNamed("name", "context"),
	},
	{
		Kind: "RoleTemplate", Variant: "external",
		Declare: func(s *Stack) (Props, Props) {
			role := Props{"name": s.Name("observer"), "rules": []Props{readMetrics}}
			return role.With(Props{"external": true, "externalRules": []Props{patchWeb, readMetrics}, "administrative": true}), role
		},
		Lookup: outputsNamed("name"),
	},
	binding("GlobalRoleBinding", "user", false, func(s *Stack) Props {
		return Props{"globalRoleId": "user-base", "userId": localUser(s, "bob").ID}
	}),
	binding("GlobalRoleBinding", "principal", false, func(s *Stack) Props {
		return Props{"globalRoleId": "user-base", "userPrincipalId": "local://" + localUser(s, "carol").ID}
	}),
	binding("GlobalRoleBinding", "group", false, func(s *Stack) Props {
		return Props{"globalRoleId": "user-base", "groupPrincipalId": s.Name("shibboleth_group://staff")}
	}, "globalRoleId"),
	binding("ClusterRoleTemplateBinding", "user", false, func(s *Stack) Props {
		return Props{"clusterId": "local", "roleTemplateId": "cluster-member", "userId": localUser(s, "dave").ID}
	}, "clusterId"),
	binding("ClusterRoleTemplateBinding", "principal", false, func(s *Stack) Props {
		return Props{"clusterId": "local", "roleTemplateId": "nodes-view", "userPrincipalId": "local://" + localUser(s, "erin").ID}
	}, "clusterId"),
	binding("ClusterRoleTemplateBinding", "group", true, func(s *Stack) Props {
		return Props{"clusterId": "local", "roleTemplateId": "cluster-member", "groupPrincipalId": s.Name("shibboleth_group://ops")}
	}, "clusterId", "roleTemplateId"),
	binding("ClusterRoleTemplateBinding", "localgroup", true, func(s *Stack) Props {
		return Props{"clusterId": "local", "roleTemplateId": "cluster-member", "groupId": s.Name("ops")}
	}, "clusterId"),
	binding("ProjectRoleTemplateBinding", "user", false, func(s *Stack) Props {
		return inNewProject(s, Props{"userId": localUser(s, "frank").ID})
	}, "projectId"),
	binding("ProjectRoleTemplateBinding", "principal", false, func(s *Stack) Props {
		return inNewProject(s, Props{"userPrincipalId": "local://" + localUser(s, "grace").ID})
	}, "projectId"),
	binding("ProjectRoleTemplateBinding", "group", true, func(s *Stack) Props {
		return inNewProject(s, Props{"groupPrincipalId": "shibboleth_group://developers"})
	}, "projectId", "roleTemplateId"),
	binding("ProjectRoleTemplateBinding", "directoryuser", true, func(s *Stack) Props {
		return inNewProject(s, Props{"userPrincipalId": s.Name("shibboleth_user://alice")})
	}, "projectId"),
	binding("ClusterRoleTemplateBinding", "directoryuser", true, func(s *Stack) Props {
		return Props{"clusterId": "local", "roleTemplateId": "nodes-view", "userPrincipalId": s.Name("shibboleth_user://alice")}
	}, "clusterId"),
	binding("ProjectRoleTemplateBinding", "localgroup", true, func(s *Stack) Props {
		return inNewProject(s, Props{"groupId": "developers"})
	}, "projectId"),
	{
		Kind: "OidcClient",
		Declare: func(*Stack) (Props, Props) {
			return withMetadata(Props{
				"redirectUris": []string{"https://app.example.com/callback"}, "description": "Dashboards",
				"tokenExpirationSeconds": 900, "refreshTokenExpirationSeconds": 7200, "scopes": []string{"openid", "profile"},
			}, Props{
				"redirectUris": []string{"https://app.example.com/callback", "http://localhost:8000/callback"}, "tokenExpirationSeconds": 600,
			})
		},
		Drift: func(s *Stack, r *Resource) { s.Edit("/v3/oidcClients/"+r.ID, Props{"tokenExpirationSeconds": 60}) },
	},
}
