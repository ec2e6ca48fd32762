package apps

import (
	"cmp"
	"context"
	"slices"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/redact"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// The values that Rancher's charts expect from whoever installs them.
var (
	clusterIDPath   = []string{"global", "cattle", "clusterId"}
	clusterNamePath = []string{"global", "cattle", "clusterName"}
	registryPaths   = [][]string{{"global", "cattle", "systemDefaultRegistry"}, {"global", "systemDefaultRegistry"}}
	// Rancher itself fills these in, for the charts of its own repository.
	pullSecretPaths = [][]string{{"global", "cattle", "imagePullSecrets"}, {"global", "imagePullSecrets"}, {"imagePullSecrets"}}
)

// values returns the program's values in either spelling, and nil if it has none.
func (app AppArgs) values() rancher.Object {
	if app.Values == "" {
		return app.ValuesObject
	}
	values, _ := shape.ParseYAML(app.Values) // the codec has checked it
	return values
}

func hasSecretValues(v *appView) bool {
	return v.Input("values").HasSecrets() || v.Input("valuesObject").HasSecrets()
}

// withInjected adds the values that Rancher's charts expect, where the program says nothing.
func withInjected(values rancher.Object, cluster rancher.Object, registry string) rancher.Object {
	all := rancher.Object{}
	all.Set(cluster.String("id"), clusterIDPath...)
	all.Set(cluster.String("name"), clusterNamePath...)
	for _, path := range registryPaths {
		all.Set(registry, path...)
	}
	layOver(all, values)
	return all
}

func layOver(base, top rancher.Object) {
	for key, value := range top {
		if base.Map(key) != nil && top.Map(key) != nil {
			layOver(base.Map(key), top.Map(key))
		} else {
			base[key] = value
		}
	}
}

// withoutInjected takes out of a release's values those that were added to the declared ones.
func withoutInjected(config, declared rancher.Object, repo string) rancher.Object {
	paths := slices.Concat([][]string{clusterIDPath, clusterNamePath}, registryPaths)
	if repo == "rancher-charts" {
		paths = append(paths, pullSecretPaths...)
	}
	values := rancher.Object{}
	layOver(values, config.Clone())
	for _, path := range paths {
		if !has(declared, path) {
			values.Delete(path...)
		}
	}
	for _, parent := range [][]string{{"global", "cattle"}, {"global"}} {
		if !has(declared, parent) && len(values.Map(parent...)) == 0 {
			values.Delete(parent...)
		}
	}
	return values
}

// has counts a null as a value, as Helm does.
func has(values rancher.Object, path []string) bool {
	_, found := values.Map(path[:len(path)-1]...)[path[len(path)-1]]
	return found
}

// registryIn returns the registry that was injected, or the wanted one if the program's values hide it.
func registryIn(config, declared rancher.Object, wanted string) string {
	for _, path := range registryPaths {
		if !has(declared, path) {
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

// hideValues takes single values out of Helm's words, where the engine knows only the secret text as a whole.
func hideValues(op *appOp, message string) string {
	if !op.Input("values").Secret() {
		return message
	}
	values := shape.FromStruct(AppArgs{ValuesObject: op.Args.values()}).Get("valuesObject")
	return redact.Text(message, shape.Secrets(values.WithSecret(true))...)
}
