package cases

// memberList is the case of a whole list, which starts with a stranger to remove. Its drift is another stranger.
func memberList(kind, collection, scope string, place func(*Stack) string, role, otherRole string) Case {
	addStranger := func(s *Stack, place, group string) {
		if _, err := s.Admin.Post(s.T.Context(), collection, Props{scope: place, "roleTemplateId": role, "groupPrincipalId": group}); err != nil {
			s.T.Fatal(err)
		}
	}
	return Case{
		Kind: kind, Stays: true,
		Declare: func(s *Stack) (Props, Props) {
			at, user := place(s), localUser(s, "heidi").ID
			addStranger(s, at, "shibboleth_group://former")
			return Props{scope: at, "roles": []Props{
					{"roleTemplateId": role, "userIds": []string{user}, "userPrincipalIds": []string{s.Name("shibboleth_user://ivan")}},
					{"roleTemplateId": otherRole, "groupPrincipalIds": []string{"shibboleth_group://ops"}, "groupIds": []string{"auditors"}},
				}}, Props{scope: at, "roles": []Props{
					{"roleTemplateId": otherRole, "groupPrincipalIds": []string{"shibboleth_group://ops"}, "userIds": []string{user}},
				}}
		},
		Drift: func(s *Stack, r *Resource) { addStranger(s, r.ID, "shibboleth_group://guests") },
	}
}

func newProjectID(s *Stack) string { return s.Create("Project", Props{"clusterId": "local"}).ID }

func newClusterID(s *Stack) string { return s.Create("Cluster", Props{"name": s.Name("members")}).ID }

var grants = []Case{
	memberList("ProjectMembers", "/v3/projectRoleTemplateBindings", "projectId", newProjectID, "project-member", "read-only"),
	// A cluster of its own, since the list would remove the members that others have given the local one.
	memberList("ClusterMembers", "/v3/clusterRoleTemplateBindings", "clusterId", newClusterID, "cluster-member", "nodes-view"),
	{
		Kind: "ProjectMembers", Variant: "groups", Stays: true, StandardUser: true,
		Declare: func(s *Stack) (Props, Props) {
			team := Props{"roleTemplateId": "read-only", "groupPrincipalIds": []string{"shibboleth_group://developers"}}
			list := Props{"projectId": newProjectID(s), "roles": []Props{team}}
			return list, list.With(Props{"roles": []Props{}})
		},
	},
	{
		Kind: "ServiceUser",
		Declare: func(s *Stack) (Props, Props) {
			user := Props{"username": s.Name("pipeline"), "enabled": true, "renewBefore": 600}
			project := Props{"projectId": newProjectID(s), "roleTemplateIds": []string{"read-only"}}
			return user.With(Props{
					"description": "Deploys the shop", "ttl": 7200, "globalRoleIds": []string{"user"}, "projectRoles": []Props{project},
					"clusterRoles": []Props{{"clusterId": "local", "roleTemplateIds": []string{"nodes-view"}}},
				}), user.With(Props{
					"ttl": 3600, "clusterIds": []string{"local"},
					"projectRoles": []Props{project.With(Props{"roleTemplateIds": []string{"project-member"}})},
				})
		},
		Drift: func(s *Stack, r *Resource) { s.Edit("/v3/users/"+r.ID, Props{"enabled": false}) },
	},
}
