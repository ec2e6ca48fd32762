package cases

var server = []Case{
	{
		Kind: "Setting", Variant: "builtin", Stays: true,
		Declare: func(*Stack) (Props, Props) {
			return withMetadata(Props{"name": "ui-brand", "value": "first"}, Props{"name": "ui-brand", "value": "second"})
		},
		Drift:  editSetting,
		Lookup: func(r *Resource) Props { return Props{"name": r.ID} },
	},
	{
		Kind: "Setting", Variant: "custom",
		Declare: func(s *Stack) (Props, Props) {
			setting := Props{"name": s.Name("team-motto"), "value": "first"}
			return withMetadata(setting, setting)
		},
		Drift: editSetting,
	},
	{
		Kind: "Feature", Stays: true,
		Declare: func(*Stack) (Props, Props) {
			feature := Props{"name": "unsupported-storage-drivers", "value": true}
			return withMetadata(feature, feature.With(Props{"value": false}))
		},
		Drift: func(s *Stack, r *Resource) { s.Edit("/v3/features/"+r.ID, Props{"value": false}) },
	},
	{
		Kind: "Bootstrap", Stays: true, SandboxOnly: "it changes the admin's password: see TestBootstrapOnAFreshRancher",
		Declare: func(s *Stack) (Props, Props) {
			bootstrap := Props{
				"initialPassword": s.Sandbox.Password, "password": "first-admin-password", "tokenTtl": 86400,
				"serverUrl": "https://rancher.example.com", "uiDefaultLanding": "ember",
			}
			return bootstrap, bootstrap.With(Props{"password": "second-admin-password", "tokenUpdate": true, "uiDefaultLanding": nil})
		},
		Drift: func(s *Stack, _ *Resource) {
			s.Edit("/v3/settings/server-url", Props{"value": "https://other.example.com"})
		},
	},
}

func editSetting(s *Stack, r *Resource) {
	s.Edit("/v3/settings/"+r.ID, Props{"value": "edited by hand"})
}
