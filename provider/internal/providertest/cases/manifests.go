package cases

func manifestCases(at place) []Case {
	return []Case{
		{
			Kind: "Manifest", StandardUser: true,
			Declare: func(s *Stack) (Props, Props) {
				secret := Props{"clusterId": at.cluster, "apiVersion": "v1", "kind": "Secret", "namespace": at.namespace, "name": s.Name("login")}
				return withMetadata(
					secret.With(Props{"body": Props{"stringData": Props{"username": "checkout", "password": "first-passphrase"}}}),
					secret.With(Props{"body": Props{"stringData": Props{"password": "second-passphrase"}}}),
				)
			},
			Drift: func(s *Stack, r *Resource) {
				s.Edit(at.path("/api/v1/namespaces/"+at.namespace+"/secrets/"+r.Out().String("name")), Props{"data": Props{"password": inBase64("edited")}})
			},
		},
		{
			Kind: "Manifest", Variant: "definition", StandardUser: true,
			Declare: func(s *Stack) (Props, Props) {
				definition := WidgetDefinition(s).With(Props{"clusterId": at.cluster, "waitForCondition": "NamesAccepted"})
				return withMetadata(definition, definition)
			},
		},
	}
}

func patchCases(at place) []Case {
	return []Case{
		{
			Kind: "ManifestPatch", StandardUser: true, Stays: true,
			Declare: func(s *Stack) (Props, Props) {
				secret := Props{"clusterId": at.cluster, "apiVersion": "v1", "kind": "Secret", "namespace": at.namespace, "name": s.Name("theirs")}
				s.Create("Manifest", secret.With(Props{"body": Props{"stringData": Props{"username": "installer", "password": "their-passphrase"}}}))
				return withMetadata(
					secret.With(Props{"body": Props{"stringData": Props{"username": "checkout", "password": "first-passphrase"}}}),
					secret.With(Props{"body": Props{"stringData": Props{"password": "second-passphrase"}}, "allowDisruption": true}),
				)
			},
			Drift: func(s *Stack, r *Resource) {
				s.Edit(at.path("/api/v1/namespaces/"+at.namespace+"/secrets/"+r.Out().String("name")), Props{"data": Props{"password": inBase64("edited")}})
			},
		},
		{
			Kind: "ManifestPatch", Variant: "list", StandardUser: true, Stays: true,
			Declare: func(s *Stack) (Props, Props) {
				account := Props{"clusterId": at.cluster, "apiVersion": "v1", "kind": "ServiceAccount", "namespace": at.namespace, "name": s.Name("theirs")}
				s.Create("Manifest", account)
				return account.With(Props{"body": Props{"automountServiceAccountToken": false, "imagePullSecrets": []Props{{"name": "registry"}}}}),
					account.With(Props{"body": Props{"imagePullSecrets": []Props{{"name": "registry"}, {"name": "mirror"}}}})
			},
			Drift: func(s *Stack, r *Resource) {
				s.Edit(at.path("/api/v1/namespaces/"+at.namespace+"/serviceaccounts/"+r.Out().String("name")), Props{"automountServiceAccountToken": true})
			},
		},
	}
}

// WidgetDefinition declares the Manifest that defines the kind Widget, in the group `<s.Name("shop")>.example.com`.
func WidgetDefinition(s *Stack) Props {
	group := s.Name("shop") + ".example.com"
	schema := Props{"openAPIV3Schema": Props{"type": "object", "x-kubernetes-preserve-unknown-fields": true}}
	return Props{
		"clusterId": "local", "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "name": "widgetry." + group,
		"body": Props{"spec": Props{
			"group": group, "scope": "Namespaced", "names": Props{"kind": "Widget", "plural": "widgetry"},
			"versions": []Props{{"name": "v1", "served": true, "storage": true, "schema": schema}},
		}},
	}
}
