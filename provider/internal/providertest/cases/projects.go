package cases

// limits sets every limit of a quota: count objects, and as many CPUs and gibibytes.
func limits(count string) Props {
	limit := Props{"limitsMemory": count + "Gi", "requestsMemory": count + "Gi", "requestsStorage": count + "Gi"}
	for _, key := range []string{
		"configMaps", "limitsCpu", "persistentVolumeClaims", "pods", "replicationControllers", "requestsCpu",
		"secrets", "services", "servicesLoadBalancers", "servicesNodePorts",
	} {
		limit[key] = count
	}
	return limit.With(Props{"extended": Props{"requests.nvidia.com/gpu": count}})
}

var containerLimits = Props{"limitsCpu": "200m", "limitsMemory": "256Mi", "requestsCpu": "50m", "requestsMemory": "64Mi"}

var projects = []Case{
	{
		Kind: "Project", StandardUser: true,
		Declare: func(s *Stack) (Props, Props) {
			project := Props{"clusterId": "local", "name": s.Name("payments"), "description": "Card payments", "waitForCluster": true}
			return withMetadata(project.With(Props{
				"containerResourceLimit": containerLimits,
				"resourceQuota":          Props{"projectLimit": limits("40"), "namespaceDefaultLimit": limits("10")},
			}), project.With(Props{
				"description":   "All payments",
				"resourceQuota": Props{"projectLimit": Props{"pods": "80"}, "namespaceDefaultLimit": Props{"pods": "20"}},
			}))
		},
		Drift:  func(s *Stack, r *Resource) { s.Edit("/v3/projects/"+r.ID, Props{"description": "Edited by hand"}) },
		Lookup: func(r *Resource) Props { return Props{"clusterId": "local", "name": r.Out().String("name")} },
	},
	namespaceCase(kubePublic),
}

func namespaceCase(at place) Case {
	return Case{
		Kind: "Namespace", StandardUser: true,
		Declare: func(s *Stack) (Props, Props) {
			project := s.Create("Project", Props{
				"clusterId": at.cluster, "resourceQuota": Props{"projectLimit": limits("40"), "namespaceDefaultLimit": limits("10")},
			})
			namespace := Props{"projectId": project.ID, "name": s.Name("checkout"), "waitForCluster": true}
			return withMetadata(
				namespace.With(Props{"description": "Checkout", "resourceQuota": Props{"limit": limits("15")}, "containerResourceLimit": containerLimits}),
				namespace.With(Props{"resourceQuota": Props{"limit": limits("15").With(Props{"pods": "30"})}, "containerResourceLimit": Props{"limitsCpu": "1"}}),
			)
		},
		Drift: func(s *Stack, r *Resource) {
			s.Edit(at.path("/api/v1/namespaces/"+r.ID), Props{"metadata": Props{"labels": Props{"tier": "bronze"}}})
		},
		ImportID: func(r *Resource) string { return r.Out().String("projectId") + "." + r.ID },
		Lookup:   func(r *Resource) Props { return Props{"projectId": r.Out().String("projectId"), "name": r.ID} },
	}
}
