package cases

import "github.com/stretchr/testify/require"

func catalogCase(variant, sandboxOnly string, source func(*Stack) (first, second Props)) Case {
	return Case{
		Kind: "CatalogV2", Variant: variant, SandboxOnly: sandboxOnly, StandardUser: true,
		Declare: func(s *Stack) (Props, Props) {
			first, second := source(s)
			repo := Props{"clusterId": "local", "name": s.Name("charts")}
			return withMetadata(repo.With(first).With(Props{"refreshInterval": 3600}), repo.With(second))
		},
		Drift: func(s *Stack, r *Resource) {
			s.Edit("/k8s/clusters/local/apis/catalog.cattle.io/v1/clusterrepos/"+r.Out().String("name"), Props{"spec": Props{"refreshInterval": 60}})
		},
		Lookup: func(r *Resource) Props { return Props{"clusterId": "local", "name": r.Out().String("name")} },
	}
}

func appCase(at place, variant string, declare func(s *Stack) (first, second Props)) Case {
	return Case{
		Kind: "AppV2", Variant: variant, SandboxOnly: "Helm needs a node to run on", StandardUser: true,
		Declare: func(s *Stack) (Props, Props) {
			repo := s.Create("CatalogV2", Props{"clusterId": at.cluster, "url": ChartRepository(s)})
			app := Props{"clusterId": at.cluster, "namespace": at.namespace, "name": "shop", "repoName": repo.Out().String("name")}
			first, second := declare(s)
			return withMetadata(app.With(first), app.With(second))
		},
		Drift: func(s *Stack, r *Resource) {
			_, err := s.Admin.Post(s.T.Context(), at.path("/v1/catalog.cattle.io.clusterrepos/"+r.Out().String("repoName")+"?action=upgrade"), Props{
				"namespace": at.namespace,
				"charts":    []Props{{"chartName": r.Out().String("chartName"), "releaseName": "shop", "values": Props{"replicas": 9}}},
			})
			require.NoError(s.T, err)
			s.Sandbox.Settle()
		},
	}
}

var catalogs = []Case{
	catalogCase("http", "", func(s *Stack) (Props, Props) {
		login := s.Create("SecretV2", Props{
			"clusterId": "local", "type": "kubernetes.io/basic-auth", "data": Props{"username": "reader", "password": "chart-passphrase"},
		})
		repo := Props{"url": ChartRepository(s)}
		return repo.With(Props{
			"enabled": true, "insecure": true, "caBundle": KeyPair(s)["certs"],
			"secretName": login.Out().String("name"), "secretNamespace": "default",
			"serviceAccount": "default", "serviceAccountNamespace": "default",
			"exponentialBackoffMinWait": 2, "exponentialBackoffMaxWait": 10, "exponentialBackoffMaxRetries": 3,
		}), repo
	}),
	catalogCase("git", "it needs a Git server", func(*Stack) (Props, Props) {
		return Props{"gitRepo": "https://git.example.com/charts"}, Props{"gitRepo": "https://git.example.com/charts", "gitBranch": "main"}
	}),
	catalogCase("oci", "", func(s *Stack) (Props, Props) {
		repo := Props{"url": ChartRegistry(s)}
		return repo.With(Props{"insecurePlainHttp": true, "ociTagFilter": ">= 0.0.0", "ociDownloadAllTags": true}), repo.With(Props{"enabled": false})
	}),
}

func appCases(at place) []Case {
	return []Case{
		appCase(at, "", func(s *Stack) (Props, Props) {
			app := Props{
				"chartName": "demo", "projectId": s.Create("Project", Props{"clusterId": at.cluster}).ID,
				"wait": true, "disableHooks": true, "disableOpenApiValidation": true, "skipSchemaValidation": true, "cleanupOnFail": true,
				"forceUpgrade": true, "serverSide": false,
			}
			return app.With(Props{"chartVersion": "1.0.0", "values": "replicas: 2\nglobal: {region: eu}\n", "systemDefaultRegistry": "registry.example.com"}),
				app.With(Props{"chartVersion": "1.1.0", "values": "replicas: 3\n"})
		}),
		appCase(at, "crds", func(*Stack) (Props, Props) {
			app := Props{
				"chartName": "operator", "takeOwnership": true,
				"operationTolerations": []Props{{"key": "dedicated", "value": "tools", "effect": "NoSchedule"}},
			}
			return app.With(Props{"valuesObject": Props{"replicas": 2, "image": Props{"tag": "stable"}}}),
				app.With(Props{"valuesObject": Props{"replicas": 3}})
		}),
	}
}
