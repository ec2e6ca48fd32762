package server

import (
	"context"
	"slices"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// FeatureArgs declares a feature flag.
type FeatureArgs struct {
	// Name is the name of one of Rancher's features, such as `unsupported-storage-drivers`.
	Name string `pulumi:"name,optional" provider:"replaceOnChanges" wire:"metadata.name,autoname,dnssubdomain"`
	// Value turns the feature on or off.
	Value           bool `pulumi:"value,optional" wire:"spec.value" default:"false"`
	engine.Metadata `wire:"metadata"`
}

type (
	featureView = engine.View[FeatureArgs, FeatureArgs]
	featureOp   = engine.Op[FeatureArgs, FeatureArgs]
)

// Feature turns one of Rancher's features on or off. Destroying it returns the feature to Rancher's default.
//
// Rancher restarts to apply some features, and a preview warns of that.
var Feature = engine.Resource[FeatureArgs, FeatureArgs]{
	Name: "Feature",
	// Only Kubernetes can tell a feature that is unset from one that is set to its default, or unset it.
	API:      func(_ string, state FeatureArgs) engine.API { return *engine.Management("Feature", state.Name) },
	ID:       "{name}",
	Validate: validateFeature,
	FromWire: func(v *featureView, feature rancher.Object) {
		if !v.Phase.Writes() {
			feature.Set(isOn(feature), "spec", "value")
		}
	},
	ToWire: func(v *featureView, feature rancher.Object) error {
		locked := v.Live.Get("status", "lockedValue") != nil
		switch {
		case v.Phase == engine.Deleting && locked:
			feature["spec"] = v.Live["spec"] // the webhook would refuse the reset
		case v.Phase == engine.Deleting && v.Live.Get("spec", "value") != nil:
			feature.Delete("spec", "value")
		case v.Phase == engine.Creating && feature.Get("spec", "value") == nil:
			feature.Set(v.Args.Value, "spec", "value")
		}
		return nil
	},
	TakesOver: engine.Always,
	Delete:    func(ctx context.Context, op *featureOp) error { return op.Clear(ctx) },
}

// isOn gives the value in force.
func isOn(feature rancher.Object) bool {
	for _, value := range []any{feature.Get("status", "lockedValue"), feature.Get("spec", "value")} {
		if on, isSet := value.(bool); isSet {
			return on
		}
	}
	return feature.Bool("status", "default")
}

func validateFeature(ctx context.Context, check *engine.Check[FeatureArgs]) {
	client := check.Session.Client
	if client == nil || !check.Known("name") || !check.Changed("name", "value") {
		return
	}
	features, err := client.CachedList(ctx, engine.Management("Feature", "").CollectionPath())
	if err != nil {
		return
	}
	name, names := check.Args.Name, rancher.Pluck(features, "metadata", "name")
	switch i := slices.Index(names, name); {
	case i < 0:
		check.Fail("name", "Rancher has no feature %q%s", name, shape.DidYouMean(name, names))
	case !check.Known("value") || isOn(features[i]) == check.Args.Value:
	case features[i].Get("status", "lockedValue") != nil:
		check.Fail("value", "Rancher has locked the feature %q to %t", name, isOn(features[i]))
	case !features[i].Bool("status", "dynamic"):
		check.Note("value", "changing the feature %q restarts Rancher", name)
	}
}
