package fleet

import (
	"context"
	"fmt"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// HelmOpArgs declares a Helm chart that Fleet deploys.
type HelmOpArgs struct {
	InWorkspace
	HelmChart  `wire:"spec.helm"`
	HelmOpSpec `wire:"spec"`
	// WaitFor is how far an update waits: until the HelmOp is `created`, until Fleet has `fetched` the chart's version
	// and made a bundle of it, or until that is `ready` on every target. A paused cluster is passed over with a warning.
	WaitFor string `pulumi:"waitFor,optional" wire:"-" default:"ready" enum:"created,fetched,ready"`
}

// HelmChart says what to deploy.
type HelmChart struct {
	Repo        string `pulumi:"repo,optional"`        // The Helm repository's address, or the chart's own `oci://` address.
	Chart       string `pulumi:"chart,optional"`       // The chart's name in a Helm repository, or without `repo` the address of a `.tgz` file.
	Version     string `pulumi:"version,optional"`     // The chart's version, or a range such as `1.2.x`. Fleet takes the newest without it.
	ReleaseName string `pulumi:"releaseName,optional"` // The name of the Helm release. Fleet derives one from `name` without it.
	// Values are the chart's values, as YAML. Whoever can read the HelmOp can read them, so put credentials in `valuesFrom`.
	Values string `pulumi:"values,optional" wire:"values,yaml"`
	// ValuesObject is `values` as an object, with a diff for each key.
	ValuesObject map[string]any `pulumi:"valuesObject,optional" wire:"values,alias=values"`
	// ValuesFrom adds values from objects in each target cluster.
	ValuesFrom []ValuesSource `pulumi:"valuesFrom,optional"`
}

// ValuesSource is a config map or a secret that holds values.
type ValuesSource struct {
	ConfigMapKeyRef *ValuesKey `pulumi:"configMapKeyRef,optional"` // An entry of a config map.
	SecretKeyRef    *ValuesKey `pulumi:"secretKeyRef,optional"`    // An entry of a secret.
}

// ValuesKey is the entry that holds the values, as YAML.
type ValuesKey struct {
	Name      string `pulumi:"name"`               // The object's name.
	Namespace string `pulumi:"namespace,optional"` // Its namespace. Fleet takes the release's without it.
	Key       string `pulumi:"key,optional"`       // The entry. Fleet takes `values.yaml` without it.
}

// HelmOpSpec says where and how to deploy.
type HelmOpSpec struct {
	// Targets picks the clusters. The first that matches one counts. Without any, the group `default` is the target.
	Targets []Target `pulumi:"targets,optional"`
	// DependsOn lists the bundles that must be ready on a cluster first. A FleetHelmOp's bundle has its name.
	DependsOn []BundleRef `pulumi:"dependsOnBundles,optional" wire:"dependsOn"`

	DefaultNamespace string `pulumi:"defaultNamespace,optional"`                 // The namespace of the release, and of the objects that name none.
	TargetNamespace  string `pulumi:"targetNamespace,optional" wire:"namespace"` // The one namespace that everything is deployed to.
	ServiceAccount   string `pulumi:"serviceAccount,optional"`                   // The account in each cluster that deploys.
	Paused           bool   `pulumi:"paused,optional"`                           // Keeps changes from being deployed.
	KeepResources    bool   `pulumi:"keepResources,optional"`                    // Leaves what was deployed when the HelmOp is deleted.
	// CorrectDrift says whether Fleet undoes changes that are made in the clusters.
	CorrectDrift *CorrectDrift `pulumi:"correctDrift,optional"`

	PollingInterval string `pulumi:"pollingInterval,optional" wire:",duration"`      // The time between looks for a newer version in a range, such as `1h`.
	HelmSecretName  string `pulumi:"helmSecretName,optional"`                        // The secret in the workspace with the login to the repository.
	Insecure        bool   `pulumi:"insecure,optional" wire:"insecureSkipTLSVerify"` // Accepts the repository's certificate unverified.
}

// BundleRef names a bundle.
type BundleRef struct {
	Name string `pulumi:"name"` // The bundle's name.
}

// HelmOpState is a HelmOp, with what Fleet reported when it was last read.
type HelmOpState struct {
	HelmOpArgs
	ResolvedVersion      string `pulumi:"resolvedVersion" wire:"status.version,volatile"`                   // The version that Fleet deploys.
	ReadyClusters        int    `pulumi:"readyClusters" wire:"status.readyClusters,volatile"`               // The number of clusters on which it is ready.
	DesiredReadyClusters int    `pulumi:"desiredReadyClusters" wire:"status.desiredReadyClusters,volatile"` // The number of clusters that it targets.
	Failure              string `pulumi:"failure" wire:"status.failure,volatile"`                           // Why Fleet cannot use the chart, if it cannot.
}

type helmOpView = engine.View[HelmOpArgs, HelmOpState]

// FleetHelmOp has Fleet deploy a Helm chart to clusters, straight from its repository. The roles of a workspace
// grant no rights on it.
var FleetHelmOp = engine.Resource[HelmOpArgs, HelmOpState]{
	Name:     "FleetHelmOp",
	ID:       inWorkspaceID,
	API:      func(_ string, op HelmOpState) engine.API { return op.api("HelmOp") },
	Lookup:   inWorkspaceLookup(),
	Validate: validateHelmOp,
	FromWire: func(v *helmOpView, op rancher.Object) {
		op.Set(failureOf(op), "status", "failure")
		// Values that the program does not declare may hold credentials.
		if v.Input("values").IsNull() && v.Input("valuesObject").IsNull() && op.Get("spec", "helm", "values") != nil {
			v.MarkSecret("values")
			v.MarkSecret("valuesObject")
		}
	},
	Finish: func(ctx context.Context, op *engine.Op[HelmOpArgs, HelmOpState]) error {
		if op.Args.WaitFor == "created" {
			return nil
		}
		return Await(ctx, op, Goal{OnlyFetched: op.Args.WaitFor == "fetched", TargetsProperty: "targets"})
	},
}

// validateHelmOp has the rules of Fleet's helmops/reconciler/helmop_controller.go.
func validateHelmOp(_ context.Context, check *engine.Check[HelmOpArgs]) {
	op := check.Args
	validateTargets(check, op.Targets)
	for i, source := range op.ValuesFrom {
		if path := fmt.Sprintf("valuesFrom[%d]", i); check.Known(path) && source == (ValuesSource{}) {
			check.Fail(path, "needs configMapKeyRef or secretKeyRef")
		}
	}
	switch tarball, oci := strings.HasSuffix(op.Chart, ".tgz"), strings.HasPrefix(op.Repo, "oci://"); {
	case !check.Known("repo", "chart"):
	case tarball && op.Repo != "":
		check.Fail("repo", "cannot be set, since chart is the address of a file")
	case tarball && op.Version != "":
		check.Fail("version", "cannot be set, since chart is the address of a file")
	case oci && op.Chart != "":
		check.Fail("chart", "cannot be set with an OCI repo: end the repo's address in the chart's name")
	case !oci && op.Chart == "":
		check.Fail("chart", "is required unless repo starts with oci://")
	case !tarball && op.Repo == "":
		check.Fail("repo", "is required unless chart is the address of a .tgz file")
	}
}
