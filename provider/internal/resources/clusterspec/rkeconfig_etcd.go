package clusterspec

import "cmp"

// Etcd schedules snapshots, and says where they are kept.
type Etcd struct {
	// DisableSnapshots turns the scheduled snapshots off.
	DisableSnapshots bool `pulumi:"disableSnapshots,optional"`
	// SnapshotScheduleCron is when snapshots are taken, such as `0 */6 * * *` or `@daily`.
	SnapshotScheduleCron string `pulumi:"snapshotScheduleCron,optional"`
	// SnapshotRetention is how many scheduled snapshots each etcd node keeps.
	SnapshotRetention int `pulumi:"snapshotRetention,optional"`
	// S3Config copies the snapshots to a bucket.
	S3Config *S3Config `pulumi:"s3Config,optional" wire:"s3"`
}

// S3Config is a bucket for snapshots.
type S3Config struct {
	// Bucket is the bucket's name.
	Bucket string `pulumi:"bucket"`
	// Endpoint is the host of the S3 service.
	Endpoint string `pulumi:"endpoint"`
	// CloudCredentialName is the ID of a CloudCredential that may write to the bucket.
	CloudCredentialName string `pulumi:"cloudCredentialName,optional"`
	// EndpointCA holds the PEM certificates that sign the endpoint's.
	EndpointCA string `pulumi:"endpointCa,optional" wire:"endpointCA,pem"`
	// Folder is the prefix of the snapshots in the bucket.
	Folder string `pulumi:"folder,optional"`
	// Region is the bucket's region.
	Region string `pulumi:"region,optional"`
	// Retention is how many snapshots the bucket keeps.
	Retention int `pulumi:"retention,optional" since:"2.14"`
	// SkipSSLVerify skips the verification of the endpoint's certificate.
	SkipSSLVerify bool `pulumi:"skipSslVerify,optional" wire:"skipSSLVerify"`
}

// Trigger asks for an operation once.
type Trigger struct {
	// Generation is a number to raise, to ask again.
	Generation int `pulumi:"generation"`
}

// Restore asks for a snapshot to be restored.
type Restore struct {
	Trigger
	// Name is the snapshot's name, as `getEtcdSnapshots` gives it.
	Name string `pulumi:"name"`
	// RestoreRKEConfig is what is restored beside the data: `none`, `kubernetesVersion` or `all`.
	RestoreRKEConfig string `pulumi:"restoreRkeConfig,optional" wire:"restoreRKEConfig"`
	// FromFile takes `name` for a file in the snapshot folder of the cluster's only etcd node, which Rancher does not
	// list. Nothing checks it: Rancher stops the cluster and deletes its data before it looks for the file.
	FromFile bool `pulumi:"fromFile,optional" wire:"-"`
}

// Repeats reports whether the restore is one that has been asked for already.
func (r Restore) Repeats(made *Restore) bool {
	return made != nil && r.Trigger == made.Trigger && r.Name == made.Name && cmp.Or(r.RestoreRKEConfig, "none") == cmp.Or(made.RestoreRKEConfig, "none")
}

// CertificateRotation asks for new certificates.
type CertificateRotation struct {
	Trigger
	// Services limits the rotation to some services, such as `api-server` or `etcd`.
	Services []string `pulumi:"services,optional" wire:",unordered"`
}
