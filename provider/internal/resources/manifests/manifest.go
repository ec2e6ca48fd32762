package manifests

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/disruption"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/fleet"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// ManifestArgs declares a Kubernetes object of any kind.
type ManifestArgs struct {
	// ClusterID is the cluster, such as `local` or a ClusterV2's `clusterV1Id`. One that is still being
	// provisioned is waited for.
	ClusterID string `pulumi:"clusterId" provider:"replaceOnChanges" wire:"-"`
	// APIVersion is the kind's group and version, such as `v1` or `apps/v1`. Another group replaces the object.
	APIVersion string `pulumi:"apiVersion" wire:",nonempty"`
	// Kind is the kind of object, such as `Deployment`.
	Kind string `pulumi:"kind" provider:"replaceOnChanges"`
	// Namespace is the namespace of the object, if its kind has one. It is `default` without one.
	Namespace string `pulumi:"namespace,optional" provider:"replaceOnChanges" wire:"metadata.namespace,dnslabel"`
	// Name is the object's name in Kubernetes.
	Name string `pulumi:"name,optional" provider:"replaceOnChanges" wire:"metadata.name,autoname"`
	// Body is the rest of the object, such as `spec`, `data` or `rules`. What the cluster or others add
	// to it is left alone. A Secret's body is secret, and so is an imported one.
	Body map[string]any `pulumi:"body,optional" wire:"."`
	// WaitForCondition is a condition to wait for until it is true, such as `Available` or `Ready`. A
	// CustomResourceDefinition waits for `Established` without one. For Fleet's HelmOp and GitRepo, `Ready` waits
	// until what they deploy is ready.
	WaitForCondition string `pulumi:"waitForCondition,optional" wire:"-"`
	engine.Metadata  `wire:"metadata"`
	engine.Disruptive
}

// ManifestState is an object as its cluster holds it.
type ManifestState struct {
	ManifestArgs
	engine.Versioned
	// Plural is the kind's name in the API's paths, such as `deployments`.
	Plural string `pulumi:"plural" wire:"-"`
	// Status is what the object's controller reported when it was last read.
	Status map[string]any `pulumi:"status,optional" wire:",volatile"`
}

type (
	manifestView = engine.View[ManifestArgs, ManifestState]
	manifestOp   = engine.Op[ManifestArgs, ManifestState]
)

// Manifest is any Kubernetes object in a cluster that Rancher manages. It goes through Rancher, and needs
// no kubeconfig.
var Manifest = engine.Resource[ManifestArgs, ManifestState]{
	Name:   "Manifest",
	Import: engine.ImportAs("{clusterId}.{apiVersion}/{kind}/{namespace}/{name}", "{clusterId}.{apiVersion}/{kind}/{name}"),
	Unique: []string{"clusterId", "kind", "namespace", "name"},
	API: func(_ string, object ManifestState) engine.API {
		return engine.Kube{
			Cluster: object.ClusterID, APIVersion: object.APIVersion, Kind: object.Kind, Plural: object.Plural,
			Namespace: object.Namespace, Name: object.Name,
		}
	},
	Needs:     []engine.Need[ManifestArgs, ManifestState]{{Met: kindIsServed, Patience: kindWait}},
	Validate:  validateManifest,
	TakesName: takesName,
	Plan:      planManifest,
	FromWire:  observeManifest,
	ToWire:    dropStringData,
	Finish:    finishManifest,
	Read:      readManifest,
	Update:    func(ctx context.Context, op *manifestOp) error { return orKindGone(ctx, op.View, op.Patch(ctx)) },
	Delete:    func(ctx context.Context, op *manifestOp) error { return orKindGone(ctx, op.View, op.Remove(ctx)) },
	Feeds:     disruption.FeedsOfObject[ManifestArgs, ManifestState],
}

func (m ManifestArgs) isSecret() bool { return m.APIVersion == "v1" && m.Kind == "Secret" }

func (m ManifestArgs) group() string {
	if group, _, grouped := strings.Cut(m.APIVersion, "/"); grouped {
		return group
	}
	return ""
}

func validateManifest(ctx context.Context, check *engine.Check[ManifestArgs]) {
	validateBody(check, check.Args)
	validateKind(ctx, check, check.Args)
}

func validateBody[A any](check *engine.Check[A], object ManifestArgs) {
	if body := check.Inputs.Get("body"); object.Kind == "Secret" && !body.IsNull() {
		check.Inputs = check.Inputs.Set("body", body.WithSecret(true))
	}
	for _, key := range shape.Envelope {
		if _, given := object.Body[key]; given {
			check.Fail("body."+key, "is not part of the body: apiVersion, kind, namespace, name, labels and annotations "+
				"are properties of their own, and the status is the cluster's to write")
		}
	}
}

func planManifest(plan *engine.Plan[ManifestArgs, ManifestState]) {
	if plan.Changed("apiVersion") && (!plan.Known("apiVersion") || plan.Args.group() != plan.OldArgs.group()) {
		plan.Replace("apiVersion")
	}
	// To stop naming the default namespace is no move.
	if plan.Known("namespace") && plan.Args.Namespace == "" && plan.State.Namespace == defaultNamespace {
		plan.Changes = slices.DeleteFunc(plan.Changes, func(change shape.Change) bool { return shape.PathText(change.Path) == "namespace" })
	}
}

func observeManifest(v *manifestView, object rancher.Object) {
	if v.ID == "" {
		parts := []string{v.State.APIVersion, v.State.Kind, object.String("metadata", "namespace"), object.String("metadata", "name")}
		v.ID = v.State.ClusterID + "." + strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "/")
	}
	if v.State.isSecret() {
		v.MarkSecret("body")
		recoverStringData(object, v.OldArgs.Body, v.Args.Body)
	}
	respellQuantities(v.Args.Body, map[string]any(object), false)
}

func finishManifest(ctx context.Context, op *manifestOp) error {
	if object := op.Args; object.WaitForCondition == "Ready" && fleet.Deploys(object.group(), object.Kind) {
		return fleet.Await(ctx, op, fleet.Goal{TargetsProperty: "body.spec.targets", OldSpec: rancher.Object(op.OldArgs.Body).Map("spec")})
	}
	return op.Wait(ctx, op.Shows(hasCondition))
}

func hasCondition(_ context.Context, v *manifestView) (await.Status, error) {
	wanted := v.Args.WaitForCondition
	if wanted == "" && v.Args.Kind == "CustomResourceDefinition" {
		wanted = "Established"
	}
	condition := v.Live.Condition(wanted)
	// A controller reports the generation on the condition, on the status, or not at all.
	seen := cmp.Or(condition.Int("observedGeneration"), v.Live.Int("status", "observedGeneration"))
	if wanted == "" || condition.String("status") == "True" && (seen == 0 || seen >= v.Live.Int("metadata", "generation")) {
		return await.Done, nil
	}
	return await.Pending("waiting for the condition %s", wanted).Because(condition.String("message")), nil
}
