package apps

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// The values that charts expect from whoever installs them through Rancher.
var (
	clusterIDPath, clusterNamePath = cattle("clusterId"), cattle("clusterName")
	urlPath, systemProjectPath     = cattle("url"), cattle("systemProjectId")
	// These say which cluster and server this is. Values that are copied from another cluster bring them along.
	identityPaths = [][]string{clusterIDPath, clusterNamePath, urlPath, systemProjectPath}
	registryPaths = [][]string{cattle("systemDefaultRegistry"), {"global", "systemDefaultRegistry"}}
	// Rancher's UI adds these. A release that has them keeps them.
	uiPaths = [][]string{urlPath, systemProjectPath, cattle("rkePathPrefix"), cattle("rkeWindowsPathPrefix"), cattle("windows", "enabled")}
	// Rancher itself fills these in, for the charts of its own repository.
	pullSecretPaths = [][]string{cattle("imagePullSecrets"), {"global", "imagePullSecrets"}, {"imagePullSecrets"}}
	// parentPaths hold all of those, the outermost first.
	parentPaths = [][]string{{"global"}, cattle(), cattle("windows")}
)

func cattle(path ...string) []string { return append([]string{"global", "cattle"}, path...) }

// sparingKey marks, among a release's chart annotations, that its schema takes only the values that the chart lists.
const sparingKey = "pulumi.com/closed-values-schema"

func wasSparing(op *appOp) bool {
	return op.Live.String("release", "annotations", sparingKey) != "" && op.Live.String("release", "chartName") == op.Args.ChartName
}

// editable copies as much of the values as it takes to set and delete the paths above. The rest may be megabytes.
func editable(values rancher.Object) rancher.Object {
	copied := rancher.Object{}
	maps.Copy(copied, values)
	for _, path := range parentPaths {
		if parent := copied.Map(path...); parent != nil {
			copied.Map(path[:len(path)-1]...)[path[len(path)-1]] = map[string]any(maps.Clone(parent))
		}
	}
	return copied
}

// has counts a null as a value, as Helm does.
func has(values rancher.Object, path []string) bool {
	_, found := values.Map(path[:len(path)-1]...)[path[len(path)-1]]
	return found
}

// isTaken reports whether the values have that path, or something other than a map on the way to it.
func isTaken(values rancher.Object, path []string) bool {
	for end := 1; end < len(path); end++ {
		if has(values, path[:end]) && values.Map(path[:end]...) == nil {
			return true
		}
	}
	return has(values, path)
}

// withInjected adds the values that charts expect, where the program says nothing. If it is sparing, it adds
// only those that the chart's own values list.
func withInjected(ctx context.Context, op *appOp, wanted, chartValues rancher.Object, sparing bool) (rancher.Object, error) {
	cluster, err := getCluster(ctx, op.View)
	if err != nil {
		return nil, err
	}
	registry, err := chooseRegistry(ctx, op, cluster)
	if err != nil {
		return nil, err
	}
	listed := func(path []string) bool { return !sparing || has(chartValues, path) }
	if op.Args.SystemDefaultRegistry != "" && !slices.ContainsFunc(registryPaths, listed) {
		return nil, errors.New("systemDefaultRegistry: the chart's schema has no place for it; set the chart's own registry in the values")
	}

	values, config, dropped := editable(wanted), op.Live.Map("release", "config"), droppedUIValues(op, wanted)
	add := func(path []string, value any) {
		if listed(path) && !isTaken(values, path) {
			values.Set(value, path...)
		}
	}
	add(clusterIDPath, cluster.String("id"))
	add(clusterNamePath, cluster.String("name"))
	for _, path := range registryPaths {
		add(path, registry)
	}
	for _, path := range uiPaths {
		if has(config, path) && !dropped[strings.Join(path, ".")] {
			add(path, config.Get(path...))
		}
	}
	for _, path := range identityPaths {
		if wanted.Get(path...) == nil {
			continue
		}
		own, err := ownIdentity(ctx, op, cluster, path)
		if err != nil {
			return nil, err
		}
		if own != "" && own != wanted.String(path...) {
			op.Warn(ctx, fmt.Sprintf("values: %s is not that of this cluster, so the release gets %q instead", strings.Join(path, "."), own))
			values.Set(own, path...)
		}
	}
	return values, nil
}

// ownIdentity is the right value for one of identityPaths, or empty if the user cannot see it.
func ownIdentity(ctx context.Context, op *appOp, cluster rancher.Object, path []string) (string, error) {
	switch {
	case slices.Equal(path, clusterIDPath):
		return cluster.String("id"), nil
	case slices.Equal(path, clusterNamePath):
		return cluster.String("name"), nil
	case slices.Equal(path, urlPath):
		setting, err := op.Client.Get(ctx, "/v3/settings/server-url")
		return setting.String("value"), err
	}
	all, err := op.Client.List(ctx, rancher.Query("/v3/projects", url.Values{"clusterId": {op.State.ClusterID}}))
	system := rancher.Find(all, "true", "labels", "authz.management.cattle.io/system-project")
	_, name, _ := strings.Cut(system.String("id"), ":")
	return name, rancher.UnlessHidden(err)
}

// droppedUIValues names those of uiPaths that the release has because the program declared them, as it no longer does.
func droppedUIValues(op *appOp, wanted rancher.Object) map[string]bool {
	dropped, old := map[string]bool{}, sync.OnceValue(op.OldArgs.values)
	for _, path := range uiPaths {
		if has(op.Live.Map("release", "config"), path) && !has(wanted, path) && has(old(), path) {
			dropped[strings.Join(path, ".")] = true
		}
	}
	return dropped
}

// withoutInjected takes out of a release's values those that were added to the declared ones, and puts back
// those that were corrected.
func withoutInjected(config, declared rancher.Object, repo string) rancher.Object {
	paths := slices.Concat(identityPaths, registryPaths, uiPaths)
	if repo == "rancher-charts" {
		paths = append(paths, pullSecretPaths...)
	}
	values := editable(config)
	for _, path := range paths {
		if !has(declared, path) {
			values.Delete(path...)
		}
	}
	for _, path := range identityPaths {
		if pasted := declared.Get(path...); pasted != nil && has(values, path) {
			values.Set(pasted, path...)
		}
	}
	for _, parent := range slices.Backward(parentPaths) {
		if !has(declared, parent) && len(values.Map(parent...)) == 0 {
			values.Delete(parent...)
		}
	}
	return values
}

// registryIn returns the registry that was injected, or the wanted one if the program's values hide it.
func registryIn(config, declared rancher.Object, wanted string) string {
	for _, path := range registryPaths {
		if isTaken(declared, path) {
			continue
		}
		if wanted = ""; has(config, path) {
			return config.String(path...)
		}
	}
	return wanted
}

// chooseRegistry returns the explicit registry, else the one in use, else the cluster's, else the server's.
func chooseRegistry(ctx context.Context, op *appOp, cluster rancher.Object) (string, error) {
	if !op.Input("systemDefaultRegistry").IsNull() {
		return op.Args.SystemDefaultRegistry, nil
	}
	inUse := ""
	if !op.Dropped("systemDefaultRegistry") {
		inUse = op.Live.String("release", "registry")
	}
	registry := cmp.Or(inUse, cluster.String("importedConfig", "privateRegistryURL"), cluster.String("clusterSecrets", "privateRegistryURL"))
	if registry != "" {
		return registry, nil
	}
	setting, err := op.Client.Get(ctx, "/v3/settings/system-default-registry")
	return setting.String("value"), err
}
