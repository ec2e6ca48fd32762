package apps

import (
	"context"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// AppArgs declares a Helm release. What is on the wire under `release` is read from Helm's own record.
type AppArgs struct {
	// ClusterID is the cluster to install in. One that is still being provisioned is waited for.
	ClusterID string `pulumi:"clusterId" provider:"replaceOnChanges" wire:"-"`
	// Namespace is the namespace to install in. Rancher creates it if it is missing, and never deletes it. It may be
	// left out for a chart that names its own, as Rancher's do.
	Namespace string `pulumi:"namespace,optional" provider:"replaceOnChanges" wire:"metadata.namespace,computed,dnslabel"`
	// Name is the name of the release, of at most 53 characters. Without it, a chart that asks for a name gets that
	// one, as Rancher's do.
	Name string `pulumi:"name,optional" provider:"replaceOnChanges" wire:"metadata.name,autoname,computed,dnssubdomain"`
	// ProjectID is the project that a namespace made for the app joins, as `<cluster>:<project>`. A
	// change moves the namespace.
	ProjectID string `pulumi:"projectId,optional" wire:"-"`
	// RepoName is the repository that has the chart: a CatalogV2, or a built-in one such as `rancher-charts`.
	RepoName string `pulumi:"repoName" wire:"release.repoName,nonempty"`
	// ChartName is the chart.
	ChartName string `pulumi:"chartName" wire:"release.chartName,nonempty"`
	// ChartVersion is the chart's version, or a range. Without it the newest is installed, and then kept.
	ChartVersion string `pulumi:"chartVersion,optional" wire:"release.chartVersion,computed"`
	// Values are the chart's values, as YAML. They win over those that are added for Rancher under `global`,
	// except those that say which cluster and server this is. An import makes them secret.
	Values string `pulumi:"values,optional" wire:"release.values,yaml"`
	// ValuesObject is `values` as an object, with a diff for each key.
	ValuesObject map[string]any `pulumi:"valuesObject,optional" wire:"release.values,alias=values"`
	// SystemDefaultRegistry is the registry that Rancher's charts pull their images from. Without it the
	// app gets the cluster's, or else the server's.
	SystemDefaultRegistry string `pulumi:"systemDefaultRegistry,optional" wire:"release.registry,computed,keepempty"`
	HelmOptions           `wire:"-"`
	engine.Metadata       `wire:"metadata"`
}

// HelmOptions say how Helm is run. To change one runs nothing by itself.
type HelmOptions struct {
	// Wait makes Helm wait until the chart's workloads are ready. It always does after a CRD chart.
	Wait bool `pulumi:"wait,optional" default:"true"`
	// DisableHooks skips the chart's hooks.
	DisableHooks bool `pulumi:"disableHooks,optional" default:"false"`
	// DisableOpenAPIValidation skips the check of the rendered objects against Kubernetes' schema.
	DisableOpenAPIValidation bool `pulumi:"disableOpenApiValidation,optional" default:"false"`
	// SkipSchemaValidation skips the check of the values against the chart's schema.
	SkipSchemaValidation bool `pulumi:"skipSchemaValidation,optional" default:"false" since:"2.15"`
	// ForceUpgrade makes an upgrade replace objects instead of patching them. It turns server-side apply off.
	ForceUpgrade bool `pulumi:"forceUpgrade,optional" default:"false"`
	// CleanupOnFail makes a failed upgrade delete the objects that it added.
	CleanupOnFail bool `pulumi:"cleanupOnFail,optional" default:"false"`
	// ServerSide turns server-side apply on or off. With it, an upgrade fails on a field that somebody else has edited.
	// Unset, it is on for a new release, and an upgrade does as the revision before did.
	ServerSide *bool `pulumi:"serverSide,optional" since:"2.15"`
	// TakeOwnership makes an upgrade overwrite the fields that others have edited, and adopt objects that exist
	// already, even those of another release.
	TakeOwnership bool `pulumi:"takeOwnership,optional"`
	// OperationTolerations let the pod in which Rancher runs Helm onto tainted nodes. They do not reach the chart's pods.
	OperationTolerations []OperationToleration `pulumi:"operationTolerations,optional"`
}

// OperationToleration is a taint that Helm's pod accepts.
type OperationToleration struct {
	// Key is the taint's key. Without it, every taint matches.
	Key string `pulumi:"key,optional"`
	// Value is the taint's value. Without it, every value matches.
	Value string `pulumi:"value,optional"`
	// Effect is the taint's effect. Without it, every effect matches.
	Effect string `pulumi:"effect,optional" enum:"NoSchedule,PreferNoSchedule,NoExecute"`
}

// AppState is a Helm release as its cluster holds it.
type AppState struct {
	AppArgs
	// ClusterName is the display name of the cluster.
	ClusterName string `pulumi:"clusterName" wire:"-"`
	// DeploymentValues are the values that Helm was given, as YAML. They are secret if the program's are,
	// or if the release has values and the program declares none.
	DeploymentValues string `pulumi:"deploymentValues" wire:"release.config,yaml"`
	// Revision is Helm's number for the latest install, upgrade or rollback.
	Revision int `pulumi:"revision" wire:"spec.version"`
	// Status is Helm's word for that revision, such as `deployed` or `failed`.
	Status string `pulumi:"status" wire:"release.status"`
	// OperationName is the Rancher operation that the latest update started, if it started one.
	OperationName string `pulumi:"operationName,optional" wire:"-,volatile"`
}

type (
	appView = engine.View[AppArgs, AppState]
	appOp   = engine.Op[AppArgs, AppState]
)

// AppV2 is a Helm release that Rancher installs. A chart that names a CRD chart gets that installed
// first. The CRD chart stays when the app is deleted, since its removal would delete every custom object.
var AppV2 = engine.Resource[AppArgs, AppState]{
	Name:      "AppV2",
	ID:        "{clusterId}.{namespace}/{name}",
	API:       func(_ string, app AppState) engine.API { return app.api() },
	Needs:     []engine.Need[AppArgs, AppState]{catalogTypes[AppArgs](func(app AppState) string { return app.ClusterID })},
	Validate:  validateApp,
	TakesName: func(_ AppArgs, name string) bool { return len(name) <= maxReleaseName },
	Plan:      planApp,
	FromWire:  observeApp,
	ToWire:    keepAllButMetadata,
	Create:    installApp,
	Read:      readApp,
	Update:    upgradeApp,
	Delete:    uninstallApp,
	Finish:    finishApp,
}

func (app AppArgs) api() engine.Kube {
	api := catalogAPI(app.ClusterID, "App", app.Namespace, app.Name)
	api.Birth = "spec.info.firstDeployed" // the App goes with its revision's Secret, and is made again from the one before
	return api
}

// maxReleaseName is Helm's limit.
const maxReleaseName = 53

func validateApp(ctx context.Context, check *engine.Check[AppArgs]) {
	if length := len(check.Args.Name); length > maxReleaseName {
		check.Fail("name", "has %d characters, and Helm allows %d", length, maxReleaseName)
	}
	validateOptions(check)
	validatePlace(check, validateChart(ctx, check))
}

// validateOptions refuses what Helm 4 cannot do at once.
func validateOptions(check *engine.Check[AppArgs]) {
	switch options := check.Args.HelmOptions; {
	case options.TakeOwnership && options.ForceUpgrade:
		check.Fail("takeOwnership", "cannot be set together with forceUpgrade")
	case options.ServerSide == nil:
	case *options.ServerSide && options.ForceUpgrade:
		check.Fail("serverSide", "cannot be true together with forceUpgrade")
	case !*options.ServerSide && options.TakeOwnership:
		check.Fail("serverSide", "cannot be false together with takeOwnership")
	}
}

func planApp(plan *engine.Plan[AppArgs, AppState]) {
	unfinished := plan.State.Status != "" && plan.State.Status != deployed
	if unfinished {
		plan.Renew("status")
	}
	if unfinished || plan.Changed("repoName", "chartName", "chartVersion", "values", "valuesObject", "systemDefaultRegistry") {
		plan.Renew("revision")
	}
	if plan.Changed("values", "valuesObject", "systemDefaultRegistry") {
		plan.Renew("deploymentValues")
	}
	if plan.Args.ChartVersion == "" && plan.Changed("chartName") {
		plan.Renew("chartVersion")
	}
}

// keepAllButMetadata limits a patch of the App to its labels and annotations. The rest is Helm's to change.
func keepAllButMetadata(v *appView, app rancher.Object) error {
	app["release"] = v.Live["release"]
	return nil
}
