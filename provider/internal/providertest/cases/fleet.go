package cases

const fleetPath = "/k8s/clusters/local/apis/fleet.cattle.io/v1alpha1/namespaces/fleet-default/"

// fleetWaitFor is how far a case waits. A Rancher without nodes runs no Fleet controller.
func fleetWaitFor(s *Stack) string {
	if s.Sandbox == nil {
		return "created"
	}
	return "ready"
}

func lookupByOwnName(r *Resource) Props { return Props{"name": r.Out().String("name")} }

var productionSelector = Props{
	"matchLabels":      Props{"env": "production"},
	"matchExpressions": []Props{{"key": "region", "operator": "In", "values": []string{"eu", "us"}}},
}

var fleet = []Case{
	{
		Kind: "FleetWorkspace",
		Declare: func(s *Stack) (Props, Props) {
			return withMetadata(Props{"name": s.Name("edge")}, Props{"name": s.Name("edge")})
		},
		Drift: func(s *Stack, r *Resource) {
			s.Edit("/k8s/clusters/local/apis/management.cattle.io/v3/fleetworkspaces/"+r.ID, Props{"metadata": Props{"labels": Props{"tier": "bronze"}}})
		},
		Lookup: lookupByOwnName,
	},
	{
		Kind: "FleetClusterGroup",
		Declare: func(s *Stack) (Props, Props) {
			group := Props{"workspace": "fleet-default", "name": s.Name("production"), "waitFor": fleetWaitFor(s)}
			return withMetadata(group.With(Props{"selector": productionSelector}), group.With(Props{"selector": Props{}}))
		},
		Drift: func(s *Stack, r *Resource) {
			s.Edit(fleetPath+"clustergroups/"+r.Out().String("name"), Props{"spec": Props{"selector": Props{"matchLabels": Props{"env": "test"}}}})
		},
		Lookup: lookupByOwnName,
	},
	{
		Kind: "FleetGitRepo",
		Declare: func(s *Stack) (Props, Props) {
			logins := s.Create("SecretV2", Props{"clusterId": "local", "namespace": "fleet-default", "name": s.Name("helm-paths"), "data": Props{"secrets-path.yaml": "web: {}"}})
			repo := Props{"workspace": "fleet-default", "name": s.Name("shop"), "repo": "https://git.example.com/shop", "waitFor": fleetWaitFor(s)}
			return withMetadata(repo.With(Props{
				"branch": "main", "revision": "v1.2.0", "paths": []string{"base", "apps/*"}, "bundles": []Props{{"base": "web", "options": "eu.yaml"}},
				"targets": []Props{
					{"name": "production", "clusterSelector": productionSelector, "clusterGroupSelector": productionSelector},
					{"clusterName": "edge-1", "clusterGroup": "edge"},
				},
				"targetNamespace": "shop", "serviceAccount": "deployer", "paused": true, "keepResources": true, "deleteNamespace": true,
				"correctDrift":    Props{"enabled": true, "force": true, "keepFailHistory": true},
				"pollingInterval": "90s", "disablePolling": true, "webhookSecret": "hook", "forceSyncGeneration": 2,
				"clientSecretName": "git", "helmSecretName": "helm", "helmSecretNameForPaths": logins.Out().String("name"), "ociRegistrySecret": "oci",
				"helmRepoUrlRegex": `^https://charts\.example\.com`, "insecure": true,
				"caBundle": "-----BEGIN CERTIFICATE-----\nQ0EgZm9yIEdpdA==\n-----END CERTIFICATE-----\n",
			}), repo.With(Props{"branch": "next", "targets": []Props{{"clusterSelector": Props{}}}}))
		},
		Drift: func(s *Stack, r *Resource) {
			s.Edit(fleetPath+"gitrepos/"+r.Out().String("name"), Props{"spec": Props{"branch": "hotfix"}})
		},
		Lookup: lookupByOwnName,
	},
	{
		Kind: "FleetHelmOp",
		Declare: func(s *Stack) (Props, Props) {
			op := Props{"workspace": "fleet-default", "name": s.Name("ingress"), "waitFor": fleetWaitFor(s)}
			return withMetadata(op.With(Props{
				"repo": "https://charts.example.com", "chart": "ingress", "version": "1.2.0", "releaseName": "ingress", "values": "replicas: 2\n",
				"valuesFrom": []Props{
					{"configMapKeyRef": Props{"name": "site", "namespace": "ingress", "key": "site.yaml"}},
					{"secretKeyRef": Props{"name": "logins", "namespace": "ingress", "key": "logins.yaml"}},
				},
				"targets": []Props{
					{"name": "production", "clusterSelector": productionSelector, "clusterGroupSelector": productionSelector},
					{"clusterName": "edge-1", "clusterGroup": "edge"},
				},
				"dependsOnBundles": []Props{{"name": "certificates"}}, "defaultNamespace": "ingress", "serviceAccount": "deployer",
				"paused": true, "keepResources": true, "correctDrift": Props{"enabled": true, "force": true, "keepFailHistory": true},
				"pollingInterval": "90s", "helmSecretName": "helm", "insecure": true,
			}), op.With(Props{
				"repo": "oci://registry.example.com/charts/ingress", "version": "1.3.0", "valuesObject": Props{"replicas": 3},
				"targetNamespace": "ingress", "targets": []Props{{"clusterSelector": Props{}}},
			}))
		},
		Drift: func(s *Stack, r *Resource) {
			s.Edit(fleetPath+"helmops/"+r.Out().String("name"), Props{"spec": Props{"helm": Props{"version": "1.1.0"}}})
		},
		Lookup: lookupByOwnName,
	},
	{
		Kind: "FleetCluster", Stays: true, SandboxOnly: "it would pause the server's own cluster",
		Declare: func(*Stack) (Props, Props) {
			return Props{"clusterId": "local", "paused": true, "labels": Props{"wave": "1", "canary": "true"}}, Props{"clusterId": "local", "labels": Props{"wave": "2"}}
		},
		Drift: func(s *Stack, _ *Resource) {
			s.Edit("/k8s/clusters/local/apis/fleet.cattle.io/v1alpha1/namespaces/fleet-local/clusters/local", Props{"spec": Props{"paused": false}})
		},
	},
}
