package backups_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest/cases"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

type (
	Props = providertest.Props
	Stack = providertest.Stack
)

const path = "/k8s/clusters/local/apis/resources.cattle.io/v1/backups/estate"

var (
	once   = Props{"name": "estate", "resourceSetName": "rancher-resource-set-full"}
	bucket = Props{"endpoint": "s3.example.com", "bucketName": "backups"}
)

func slowly(t *testing.T, story func(*Stack)) {
	t.Helper()
	t.Parallel()
	providertest.InFakeTime(t, sandbox.Options{PlainHTTP: true, Settle: 3 * time.Second}, story)
}

func TestEachChangeOfAOneOffBackupWaitsForItsFile(t *testing.T) {
	slowly(t, func(s *Stack) {
		s.Create("AppV2", cases.BackupOperator)
		backup := s.Create("RancherBackup", once.With(Props{"s3": bucket}))
		first := backup.Out().String("filename")
		require.Regexp(t, `^estate-.*\.tar\.gz$`, first)
		require.Equal(t, "S3", backup.Out().String("storageLocation"))

		backup.MustUp(once)
		require.NotEqual(t, first, backup.Out().String("filename"))
		require.Equal(t, "PV", backup.Out().String("storageLocation"), "an empty storageLocation would save nothing")
	})
}

func TestAnEditOfAScheduleDoesNotWaitForTheNextFile(t *testing.T) {
	slowly(t, func(s *Stack) {
		s.Create("AppV2", cases.BackupOperator)
		backup := s.Create("RancherBackup", once.With(Props{"schedule": "@every 24h"}))
		first := backup.Out().String("filename")
		require.NotEmpty(t, first)
		require.NotEmpty(t, backup.Out().String("nextBackupAt"))

		backup.MustUp(once.With(Props{"schedule": "@every 24h", "retentionCount": 3}))
		require.Equal(t, first, backup.Out().String("filename"))

		s.Sandbox.Advance(25 * time.Hour)
		s.Edit(path, Props{"spec": Props{"resourceSetName": "deleted"}})
		s.Sandbox.Settle()
		require.Contains(t, backup.MustRefresh().Out().String("failure"), `"deleted" not found`)
	})
}

func TestAFailedBackupSaysWhyAndTheNextUpResumes(t *testing.T) {
	slowly(t, func(s *Stack) {
		s.Create("AppV2", cases.BackupOperator)
		backup, inputs, started := s.Resource("RancherBackup", "estate"), once.With(Props{"encryptionConfigSecretName": "key"}), time.Now()
		require.ErrorContains(t, backup.Up(inputs), `the backup failed: secrets "key" not found`)
		require.Less(t, time.Since(started), 3*time.Minute)

		s.Create("SecretV2", Props{"clusterId": "local", "namespace": "cattle-resources-system", "name": "key", "data": Props{"a": "b"}})
		require.Regexp(t, `\.enc$`, backup.MustUp(inputs).Out().String("filename"))
		require.Empty(t, backup.Out().String("failure"))
	})
}

func TestABackupNeedsItsOperatorAndGoesWithItsKind(t *testing.T) {
	slowly(t, func(s *Stack) {
		backup := s.Resource("RancherBackup", "estate")
		require.ErrorContains(t, backup.Up(once), "install the chart rancher-backup")

		s.Create("AppV2", cases.BackupOperator)
		backup.MustUp(once)
		definitions, err := s.Import("AppV2", "local.cattle-resources-system/rancher-backup-crd")
		require.NoError(t, err)
		require.NoError(t, definitions.Destroy())
		require.Empty(t, backup.MustRefresh().ID)
	})
}

func TestMistakes(t *testing.T) {
	t.Parallel()
	valid := once.With(Props{"s3": bucket})
	providertest.New(t).Catches(t, []providertest.Mistake{
		{Name: "a short schedule", Kind: "RancherBackup", Valid: valid, Slip: Props{"schedule": "0 3 * *"}, Fails: `did you mean "0 3 * * *"?`},
		{Name: "retention without a schedule", Kind: "RancherBackup", Valid: valid, Slip: Props{"retentionCount": 3}, Warns: "retentionCount: has no effect"},
		{Name: "a negative retention", Kind: "RancherBackup", Valid: valid, Slip: Props{"retentionCount": -1}, Fails: "retentionCount: must be at least 1"},
		{Name: "a URL", Kind: "RancherBackup", Valid: valid, Slip: Props{"s3": bucket.With(Props{"endpoint": "https://s3"})}, Fails: "s3.endpoint: must be a host"},
		{
			Name: "a secret in no namespace", Kind: "RancherBackup", Valid: valid, Slip: Props{"s3": bucket.With(Props{"credentialSecretName": "keys"})},
			Fails: "s3.credentialSecretNamespace: is required",
		},
	})
}
