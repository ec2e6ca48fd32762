package apps

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// crdCharts returns the charts that a chart wants deployed before it. As in Rancher's UI, each keeps its own
// values and gets the global ones of the app.
func crdCharts(ctx context.Context, op *appOp, chart, appValues rancher.Object) (actions []rancher.Object, _ error) {
	for entry := range strings.SplitSeq(chart.String("annotations", "catalog.cattle.io/auto-install"), ",") {
		name, version, _ := strings.Cut(strings.TrimSpace(entry), "=")
		if name == "" {
			continue
		}
		if version == "" || version == "match" {
			version = chart.String("version")
		}
		action, err := crdChart(ctx, op, name, version, appValues["global"])
		if err != nil {
			// What is missing here is not the app, so the cause is not wrapped.
			return nil, fmt.Errorf("the chart %s, which %s needs: %s", name, op.Args.ChartName, err.Error())
		}
		if action != nil {
			actions = append(actions, action)
		}
	}
	return actions, nil
}

// crdChart is nil for a chart that is released in another namespace, since an action reaches only one.
func crdChart(ctx context.Context, op *appOp, name, version string, global any) (rancher.Object, error) {
	info, err := op.Client.Get(ctx, infoPath(op.Args, name, version))
	if err != nil {
		return nil, err
	}
	app, err := findReleaseOf(ctx, op, name)
	if err != nil {
		return nil, err
	}
	chart, values := info.Map("chart"), rancher.Object{}
	release := cmp.Or(app.String("metadata", "name"), fixedName(chart), name)
	if home := app.String("metadata", "namespace"); app != nil && home != op.State.Namespace {
		if installed := app.String("spec", "chart", "metadata", "version"); !fits(installed, version) {
			op.Warn(ctx, fmt.Sprintf("The chart %s stays at %s in the namespace %s, though %s asks for %s. To upgrade it, import %s.%[3]s/%[7]s as an AppV2.",
				name, installed, home, op.Args.ChartName, version, op.State.ClusterID, release))
		}
		return nil, nil
	}
	if app != nil {
		record, err := op.Client.Get(ctx, recordAPI(op.State, release, app.Int("spec", "version")).ObjectPath())
		if err == nil {
			record, err = decodeRelease(record)
		}
		if err != nil {
			return nil, err
		}
		values = editable(record.Map("config"))
	}
	if delete(values, "global"); global != nil {
		values["global"] = global
	}
	return chartAction(chart, release, values, sourceOf(op.Args)), nil
}

// findReleaseOf returns a chart's App in the app's namespace, or else in any that the user can list.
func findReleaseOf(ctx context.Context, op *appOp, chart string) (rancher.Object, error) {
	for _, namespace := range []string{op.State.Namespace, ""} {
		apps, err := op.Client.List(ctx, catalogAPI(op.State.ClusterID, "App", namespace, "").CollectionPath())
		if err := rancher.UnlessHidden(err); err != nil {
			return nil, err
		}
		for _, app := range apps {
			if app.String("spec", "chart", "metadata", "name") == chart && app.String("spec", "info", "status") != "uninstalled" {
				return app, nil
			}
		}
	}
	return nil, nil
}
