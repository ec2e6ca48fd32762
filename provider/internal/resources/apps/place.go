package apps

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/projects"
)

// A chart may fix its name and namespace. Only Rancher's UI enforces that, and it finds the app by them.
func fixedName(chart rancher.Object) string {
	return chart.String("annotations", "catalog.cattle.io/release-name")
}

func fixedNamespace(chart rancher.Object) string {
	return chart.String("annotations", "catalog.cattle.io/namespace")
}

// BuiltinRepos are the repositories that a cluster starts with.
var BuiltinRepos = []string{"rancher-charts", "rancher-partner-charts", "rancher-rke2-charts"}

const needsNamespace = "is required, since the chart %s does not name one"

// validatePlace leaves to the install a name that the chart fixes, or may fix: a new cluster has no index to ask yet.
// The chart is nil if it was not read.
func validatePlace(check *engine.Check[AppArgs], chart rancher.Object) {
	app := check.Args
	if !check.IsNew() {
		if check.OldArgs.Name == "" {
			check.DropGenerated("name")
		}
		return
	}
	if (fixedName(chart) != "" || chart == nil && slices.Contains(BuiltinRepos, app.RepoName)) && check.DropGenerated("name") {
		app.Name = ""
	}
	if chart != nil && app.Namespace == "" && fixedNamespace(chart) == "" && check.Known("namespace") {
		check.Fail("namespace", needsNamespace, app.ChartName)
	}
	warnOfPlace(app, chart, func(property, advice string) { check.Warn(property, "%s", advice) })
}

func warnOfPlace(app AppArgs, chart rancher.Object, warn func(property, advice string)) {
	for _, part := range []struct{ property, given, fixed string }{
		{"name", app.Name, fixedName(chart)}, {"namespace", app.Namespace, fixedNamespace(chart)},
	} {
		if part.given != "" && part.fixed != "" && part.given != part.fixed {
			warn(part.property, fmt.Sprintf("the chart %s asks for %q, and Rancher's UI looks for it only there", app.ChartName, part.fixed))
		}
	}
}

// choosePlace fills in the name and the namespace that the inputs leave to the chart.
func choosePlace(ctx context.Context, op *appOp) error {
	if op.State.Name != "" && op.State.Namespace != "" {
		return nil
	}
	// Steve, which has the chart, does not say why a cluster cannot be reached. Kubernetes' proxy does.
	err := op.Wait(ctx, await.Success(func(ctx context.Context) error {
		if _, err := getRepo(ctx, op); !rancher.IsNotFound(err) {
			return err
		}
		return nil
	}))
	if err != nil {
		return err
	}
	info, err := findChart(ctx, op)
	if err != nil {
		return err
	}
	chart := info.Map("chart")
	op.State.Name, op.State.Namespace = cmp.Or(op.State.Name, fixedName(chart)), cmp.Or(op.State.Namespace, fixedNamespace(chart))
	if op.State.Namespace == "" {
		return fmt.Errorf("namespace: "+needsNamespace, op.Args.ChartName)
	}
	if op.State.Name == "" {
		op.State.Name, err = resource.NewUniqueHex(op.Args.ChartName+"-", 7, maxReleaseName)
	}
	return err
}

// placeNamespace sees to a namespace that exists already, which Rancher leaves where it is.
func placeNamespace(ctx context.Context, op *appOp) error {
	project := op.Args.ProjectID
	if project == "" || project == op.OldArgs.ProjectID {
		return nil
	}
	path := projects.NamespaceAPI(op.State.ClusterID, op.State.Namespace).ObjectPath()
	err := op.Wait(ctx, await.Success(func(ctx context.Context) error {
		namespace, err := op.Client.Get(ctx, path)
		switch {
		case rancher.IsNotFound(err) || rancher.IsForbidden(err) && op.Live == nil || projects.ProjectOf(namespace) == project:
			return nil
		case err == nil && op.Phase == engine.Creating:
			op.Warn(ctx, fmt.Sprintf("projectId: the namespace %s exists already, outside that project, and stays where it is", op.State.Namespace))
		case err == nil:
			move := rancher.Object{}
			projects.Assign(move, project)
			_, err = op.Client.Patch(ctx, path, move)
		}
		return err
	}))
	if err != nil {
		return fmt.Errorf("projectId: %s", err.Error())
	}
	return nil
}
