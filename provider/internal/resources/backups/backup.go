package backups

import (
	"context"
	"strings"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/manifests"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/schedules"
)

// BackupArgs declares a backup of Rancher.
type BackupArgs struct {
	// Name is the backup's name, which its files start with.
	Name string `pulumi:"name,optional" provider:"replaceOnChanges" wire:"metadata.name,autoname,dnssubdomain"`
	// ResourceSetName says what is saved: `rancher-resource-set-full`, or `rancher-resource-set-basic`, which leaves
	// out secrets.
	ResourceSetName string `pulumi:"resourceSetName" wire:"spec.resourceSetName,nonempty"`
	// Schedule is a cron schedule, such as `0 3 * * *` or `@every 6h`. The first file is made at once, and a new
	// schedule counts from the next file on. Without one, a file is made once, and again when a setting changes.
	Schedule string `pulumi:"schedule,optional" wire:"spec.schedule"`
	// RetentionCount is how many files a schedule keeps. The operator keeps 10 without it.
	RetentionCount int `pulumi:"retentionCount,optional" wire:"spec.retentionCount,omitzero"`
	// EncryptionConfigSecretName is the secret in `cattle-resources-system` whose `encryption-provider-config.yaml`
	// encrypts the files. It is not in the backup, and a restore needs it.
	EncryptionConfigSecretName string `pulumi:"encryptionConfigSecretName,optional" wire:"spec.encryptionConfigSecretName"`
	// S3 is where the files go. Without it, they go to the bucket or the volume in the values of the rancher-backup chart.
	S3 *BackupS3 `pulumi:"s3,optional" wire:"spec.storageLocation.s3"`
	// WaitFor is how far an update waits: until the backup is `created`, or until it has `saved` a file.
	WaitFor         string `pulumi:"waitFor,optional" wire:"-" default:"saved" enum:"created,saved"`
	engine.Metadata `wire:"metadata"`
}

// BackupS3 is a bucket of an S3-compatible store.
type BackupS3 struct {
	Endpoint   string `pulumi:"endpoint" wire:",nonempty"`   // The store's host, such as `s3.eu-west-1.amazonaws.com`.
	BucketName string `pulumi:"bucketName" wire:",nonempty"` // The bucket, which must exist.
	Region     string `pulumi:"region,optional"`             // The bucket's region.
	Folder     string `pulumi:"folder,optional"`             // The folder in the bucket.
	// CredentialSecretName is the secret that has `accessKey` and `secretKey`. Without it, the operator uses its IAM role.
	CredentialSecretName      string `pulumi:"credentialSecretName,optional"`
	CredentialSecretNamespace string `pulumi:"credentialSecretNamespace,optional"`               // The namespace of that secret.
	EndpointCA                string `pulumi:"endpointCa,optional" wire:"endpointCA,pem,base64"` // The authority that signed the store's certificate, as PEM.
	Insecure                  bool   `pulumi:"insecure,optional" wire:"insecureTLSSkipVerify"`   // Accepts the store's certificate unverified.
}

// BackupState is a backup, with what the operator reported when it was last read.
type BackupState struct {
	BackupArgs
	Filename        string `pulumi:"filename" wire:"status.filename,volatile"`               // The newest file, as a restore takes it.
	StorageLocation string `pulumi:"storageLocation" wire:"status.storageLocation,volatile"` // Where that file is: `S3` or `PV`.
	LastBackupAt    string `pulumi:"lastBackupAt" wire:"status.lastSnapshotTs,volatile"`     // When it was made, in RFC 3339.
	NextBackupAt    string `pulumi:"nextBackupAt" wire:"status.nextSnapshotAt,volatile"`     // When a schedule makes the next one.
	Failure         string `pulumi:"failure" wire:"status.failure,volatile"`                 // Why the last attempt failed, if it did.
}

type (
	backupView = engine.View[BackupArgs, BackupState]
	backupOp   = engine.Op[BackupArgs, BackupState]
)

// RancherBackup saves Rancher's own configuration, such as its clusters, users and settings, once or on a schedule.
// It needs the chart `rancher-backup` in the cluster `local`. Deleting it keeps the files.
var RancherBackup = engine.Resource[BackupArgs, BackupState]{
	Name:     "RancherBackup",
	ID:       "{name}",
	API:      func(_ string, backup BackupState) engine.API { return backupAPI(backup.Name) },
	Timeout:  20 * time.Minute,
	Lookup:   engine.By("name"),
	Needs:    []engine.Need[BackupArgs, BackupState]{{Met: hasOperator, Patience: operatorWait}},
	Validate: validateBackup,
	FromWire: func(_ *backupView, backup rancher.Object) { backup.Set(failureOf(backup), "status", "failure") },
	ToWire: func(_ *backupView, backup rancher.Object) error {
		// With a location that names no store, the operator saves nothing and reports success.
		if len(backup.Map("spec", "storageLocation", "s3")) == 0 {
			backup.Delete("spec", "storageLocation")
		}
		return nil
	},
	Read:   func(ctx context.Context, v *backupView) error { return orKindGone(ctx, v, v.Fetch(ctx)) },
	Update: func(ctx context.Context, op *backupOp) error { return orKindGone(ctx, op.View, op.Patch(ctx)) },
	Delete: func(ctx context.Context, op *backupOp) error { return orKindGone(ctx, op.View, op.Remove(ctx)) },
	Finish: awaitFile,
}

func backupAPI(name string) engine.Kube {
	return engine.Kube{Cluster: engine.LocalCluster, APIVersion: "resources.cattle.io/v1", Kind: "Backup", Name: name}
}

// orKindGone takes the backup for gone if the chart that defines its kind is.
func orKindGone(ctx context.Context, v *backupView, err error) error {
	return manifests.OrKindGone(ctx, v.Client, backupAPI(v.State.Name), err)
}

func validateBackup(_ context.Context, check *engine.Check[BackupArgs]) {
	backup := check.Args
	if backup.Schedule != "" {
		if err := schedules.Check(backup.Schedule); err != nil {
			check.Fail("schedule", "%v", err)
		}
	}
	if backup.RetentionCount < 0 {
		check.Fail("retentionCount", "must be at least 1")
	} else if backup.RetentionCount > 0 && backup.Schedule == "" && check.Known("schedule") {
		check.Warn("retentionCount", "has no effect without a schedule")
	}
	if s3 := backup.S3; s3 != nil {
		if strings.Contains(s3.Endpoint, "://") {
			check.Fail("s3.endpoint", "must be a host, perhaps with a port, and no URL: the operator always uses HTTPS")
		}
		if s3.CredentialSecretName != "" && s3.CredentialSecretNamespace == "" && check.Known("s3.credentialSecretNamespace") {
			check.Fail("s3.credentialSecretNamespace", "is required with credentialSecretName")
		}
	}
}
