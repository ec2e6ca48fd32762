package machines

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/disruption"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// credentialSuffix ends the name of a driver's block in a credential.
const credentialSuffix = "credentialConfig" //nolint:gosec // a field name

// CloudCredentialArgs declares a cloud credential. It takes exactly one block.
type CloudCredentialArgs struct {
	// Name is the name shown in Rancher. It need not be unique.
	Name string `pulumi:"name,optional" wire:",autoname"`
	// Description says what the credential is for.
	Description string `pulumi:"description,optional"`

	Amazonec2    *Amazonec2Credential    `pulumi:"amazonec2CredentialConfig,optional" wire:"amazonec2credentialConfig,oneof"`       // An AWS access key.
	Azure        *AzureCredential        `pulumi:"azureCredentialConfig,optional" wire:"azurecredentialConfig,oneof"`               // An Azure service principal.
	Digitalocean *DigitaloceanCredential `pulumi:"digitaloceanCredentialConfig,optional" wire:"digitaloceancredentialConfig,oneof"` // A DigitalOcean token.
	Google       *GoogleCredential       `pulumi:"googleCredentialConfig,optional" wire:"googlecredentialConfig,oneof"`             // A Google Cloud service account.
	Harvester    *HarvesterCredential    `pulumi:"harvesterCredentialConfig,optional" wire:"harvestercredentialConfig,oneof"`       // A Harvester kubeconfig.
	Linode       *LinodeCredential       `pulumi:"linodeCredentialConfig,optional" wire:"linodecredentialConfig,oneof"`             // A Linode token.
	Nutanix      *NutanixCredential      `pulumi:"nutanixCredentialConfig,optional" wire:"nutanixcredentialConfig,oneof"`           // A Nutanix login.
	Openstack    *OpenstackCredential    `pulumi:"openstackCredentialConfig,optional" wire:"openstackcredentialConfig,oneof"`       // An OpenStack password.
	S3           *S3Credential           `pulumi:"s3CredentialConfig,optional" wire:"s3credentialConfig,oneof"`                     // Keys for an S3 store.
	Vsphere      *VsphereCredential      `pulumi:"vsphereCredentialConfig,optional" wire:"vmwarevspherecredentialConfig,oneof"`     // A vCenter login.
	Any          *DriverCredential       `pulumi:"driverCredentialConfig,optional" wire:",oneof"`                                   // A credential for any node driver.
	engine.Metadata
	engine.Disruptive
}

// CloudCredentialState is a cloud credential.
type CloudCredentialState struct {
	CloudCredentialArgs
	// Driver is Rancher's name for the kind of credential, such as `amazonec2`, `vmwarevsphere` or `s3`.
	Driver string `pulumi:"driver" wire:"-"`
}

type (
	credentialView = engine.View[CloudCredentialArgs, CloudCredentialState]
	credentialOp   = engine.Op[CloudCredentialArgs, CloudCredentialState]
)

// CloudCredential holds the keys with which Rancher creates machines or hosted clusters, or stores snapshots.
// Its ID goes in a cluster's or pool's `cloudCredentialSecretName`. Changing its keys replaces no machines,
// but restarts the etcd nodes of a cluster that keeps its snapshots with it.
//
// Deleting one waits for the machines and hosted clusters that are being removed with it. It is refused while
// any other, or a cluster's S3 snapshots, still need it.
//
// Creating one activates its node driver if that is inactive, and deleting it leaves the driver active.
// Rancher never returns the secret keys, so a change made to them elsewhere does not show as drift.
//
// Its ID looks like `cattle-global-data:cc-abcde`.
var CloudCredential = engine.Resource[CloudCredentialArgs, CloudCredentialState]{
	Name: "CloudCredential",
	API: func(id string, _ CloudCredentialState) engine.API {
		// Rancher wants the driver's block in every update, and ignores null in it.
		return engine.Norman{Collection: "/v3/cloudcredentials", ID: id, Kube: credentialSecret(id), SendWhole: true, ClearWithEmpty: true}
	},
	Import:   engine.ImportAs("{id}.{driver}", "{id}"),
	Lookup:   &engine.Lookup{By: []string{"name"}, Omit: blockNames()},
	Needs:    []engine.Need[CloudCredentialArgs, CloudCredentialState]{{Met: activateDriver, Refused: awaitBlock}},
	Validate: validateCredential,
	ToWire: func(v *credentialView, credential rancher.Object) error {
		if old, next := v.OldArgs.Harvester, v.Args.Harvester; old != nil && next != nil && old.KubeconfigContent == next.KubeconfigContent {
			// Rancher refuses a kubeconfig whose token is in a credential already, even in this one.
			credential.Delete("harvester"+credentialSuffix, "kubeconfigContent")
		}
		writeDriverCredential(v, credential)
		return nil
	},
	Read: engine.FetchAnd(func(_ context.Context, v *credentialView) error {
		readDriverCredential(v)
		return nil
	}),
	Finish: func(ctx context.Context, op *credentialOp) error {
		readDriverCredential(op.View)
		return storeSessionToken(ctx, op)
	},
	Feeds: func(ctx context.Context, v *credentialView) ([]engine.Feed, error) {
		if v.Phase == engine.Deleting || !v.Args.mayReachS3() {
			return nil, nil // the delete refuses under any policy
		}
		return disruption.FeedsOfCredential(ctx, v.Session, v.ID)
	},
	Delete: deleteCredential,
}

// mayReachS3 reports whether the credential may have the fields that Rancher takes for the keys of an S3 store.
func (args CloudCredentialArgs) mayReachS3() bool {
	return args.S3 != nil || args.Amazonec2 != nil || args.Any != nil
}

// driver names the node driver of the declared block, and is empty while that is unknown.
func (args CloudCredentialArgs) driver() string {
	if args.Any != nil {
		return args.Any.Driver
	}
	return strings.TrimSuffix(strings.Join(shape.Chosen(args).Wire, ""), credentialSuffix)
}

func driverOfCredential(credential rancher.Object) string {
	for _, key := range slices.Sorted(maps.Keys(credential)) {
		if driver, isBlock := strings.CutSuffix(key, credentialSuffix); isBlock && credential[key] != nil {
			return driver
		}
	}
	return ""
}

// credentialSecret locates the Secret that a credential is stored in.
func credentialSecret(id string) *engine.Kube {
	namespace, name, _ := strings.Cut(id, ":")
	return &engine.Kube{APIVersion: "v1", Kind: "Secret", Namespace: namespace, Name: name}
}

// blockNames lists the drivers' blocks of a credential.
func blockNames() []string {
	var names []string
	for _, field := range shape.Of[CloudCredentialArgs]().Fields {
		if field.OneOf {
			names = append(names, field.Name)
		}
	}
	return names
}
