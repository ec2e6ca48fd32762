package cases

// BackupOperator declares the AppV2 that a RancherBackup needs.
var BackupOperator = Props{
	"clusterId": "local", "repoName": "rancher-charts", "chartName": "rancher-backup", "name": "rancher-backup", "namespace": "cattle-resources-system",
}

var backups = []Case{
	{
		Kind: "RancherBackup", SandboxOnly: "its operator is a chart",
		Declare: func(s *Stack) (Props, Props) {
			s.Create("AppV2", BackupOperator)
			const home = "cattle-resources-system"
			s.Create("SecretV2", Props{"clusterId": "local", "namespace": home, "name": "backup-keys", "data": Props{
				"accessKey": "made-up-access-key", "secretKey": "made-up-secret-key", "encryption-provider-config.yaml": "kind: EncryptionConfiguration",
			}})
			backup := Props{"name": s.Name("nightly"), "resourceSetName": "rancher-resource-set-full", "waitFor": "saved"}
			return withMetadata(backup.With(Props{
				"schedule": "@every 24h", "retentionCount": 14, "encryptionConfigSecretName": "backup-keys",
				"s3": Props{
					"endpoint": "s3.example.com", "bucketName": "backups", "region": "eu-west-1", "folder": "rancher", "insecure": true,
					"credentialSecretName": "backup-keys", "credentialSecretNamespace": home,
					"endpointCa": "-----BEGIN CERTIFICATE-----\nQ0EgZm9yIFMz\n-----END CERTIFICATE-----\n",
				},
			}), backup.With(Props{"schedule": "0 3 * * *"}))
		},
		Drift: func(s *Stack, r *Resource) {
			s.Edit("/k8s/clusters/local/apis/resources.cattle.io/v1/backups/"+r.ID, Props{"spec": Props{"retentionCount": 1}})
		},
		Lookup: lookupByOwnName,
	},
}
