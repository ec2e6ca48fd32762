package clusters

import (
	"cmp"
	"context"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterspec"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/snapshots"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

const apiServerArgs = "kube-apiserver-arg"

// observeCluster takes out of a cluster what Rancher wrote there by itself.
func observeCluster(v *clusterView, cluster rancher.Object) {
	v.State.UpgradeSnapshot = cmp.Or(snapshots.ExtractUpgradeSnapshot(cluster), v.State.UpgradeSnapshot)
	rke := cluster.Map("spec", "rkeConfig")
	hideWebhookEdits(rke, cluster.String("metadata", "name"), v.Args.RKE())
	hideEmptyDrains(rke, clusterspec.OrZero(v.OldArgs.RKE().UpgradeStrategy))
	if v.Phase == engine.Refreshing {
		hideAutoscaling(cluster, v.Args.RKE().MachinePools)
	}
}

// hideWebhookEdits undoes what enforces a pod security template, unless the program declares it too. The
// webhook puts it back in every write.
func hideWebhookEdits(rke rancher.Object, cluster string, declared clusterspec.RKEConfig) {
	hideAdmissionArg(rke.Map("machineGlobalConfig"), declared.GlobalConfig()[apiServerArgs])

	secret := cluster + "-admission-configuration-psact"
	if slices.ContainsFunc(declared.MachineSelectorFiles, func(files clusterspec.SelectorFiles) bool {
		return slices.ContainsFunc(files.FileSources, func(s clusterspec.FileSource) bool { return s.Secret != nil && s.Secret.Name == secret })
	}) {
		return
	}
	files := rke.List("machineSelectorFiles")
	kept := slices.DeleteFunc(slices.Clone(files), func(entry rancher.Object) bool {
		return rancher.Find(entry.List("fileSources"), secret, "secret", "name") != nil
	})
	if len(kept) < len(files) {
		setList(rke, "machineSelectorFiles", kept)
	}
}

var staleSecret = regexp.MustCompile(`\[provisioning cluster validator\] (the secret \S+ still exists|failed to get secret|machineSelectorFile for PSA should be in)`)

// webhookLags recognises a refusal that passes by itself. The webhook writes or deletes the secret of a pod
// security template, and then looks for the result in a cache.
func webhookLags(err error) bool { return staleSecret.MatchString(err.Error()) }

func awaitWebhook(_ context.Context, _ *clusterView, err error, _ time.Duration) (await.Status, error) {
	if webhookLags(err) {
		return await.Pending("%s", err), nil
	}
	return await.Status{}, err
}

func hideAdmissionArg(config rancher.Object, declared any) {
	if _, isList := config[apiServerArgs].([]any); !isList && config[apiServerArgs] != nil {
		return
	}
	wanted := rancher.Object{apiServerArgs: declared}.Strings(apiServerArgs)
	if single, isText := declared.(string); isText {
		wanted = []string{single}
	}
	args := slices.DeleteFunc(config.Strings(apiServerArgs), func(arg string) bool {
		return strings.HasPrefix(arg, "admission-control-config-file=") && strings.HasSuffix(arg, "/rancher-psact.yaml") &&
			!slices.Contains(wanted, arg)
	})
	if declared != nil && slices.Equal(args, wanted) {
		config.Set(declared, apiServerArgs) // the webhook makes a list of one argument, and drops an empty list
		return
	}
	setList(config, apiServerArgs, args)
}

func setList[T any](object rancher.Object, key string, list []T) {
	if delete(object, key); len(list) > 0 {
		object.Set(list, key)
	}
}

// hideEmptyDrains drops the drain options that Rancher fills with zeros, so that a block which is declared
// later still gets its defaults.
func hideEmptyDrains(rke rancher.Object, declared clusterspec.UpgradeStrategy) {
	for key, options := range map[string]*clusterspec.DrainOptions{
		"controlPlaneDrainOptions": declared.ControlPlaneDrainOptions, "workerDrainOptions": declared.WorkerDrainOptions,
	} {
		if options == nil && pruned(rke.Get("upgradeStrategy", key)) == nil {
			rke.Delete("upgradeStrategy", key)
		}
	}
}

// pruned returns JSON without its zero values, which Rancher's Go types add and drop freely.
func pruned(value any) any {
	switch value := value.(type) {
	case nil:
		return nil
	case map[string]any:
		kept := map[string]any{}
		for key, child := range value {
			if child = pruned(child); child != nil {
				kept[key] = child
			}
		}
		if len(kept) > 0 {
			return kept
		}
	case []any:
		var kept []any
		for _, child := range value {
			kept = append(kept, pruned(child))
		}
		if len(kept) > 0 {
			return kept
		}
	default:
		if !reflect.ValueOf(value).IsZero() {
			return value
		}
	}
	return nil
}

func writeCluster(v *clusterView, cluster rancher.Object) error {
	if err := refuseUnseenDowngrade(v, cluster); err != nil {
		return err
	}
	// Without an rkeConfig, even an empty one, Rancher takes the cluster for an imported one.
	if cluster.Get("spec", "rkeConfig") == nil && (v.Phase == engine.Creating || v.Live.Get("spec", "rkeConfig") != nil) {
		cluster.Set(map[string]any{}, "spec", "rkeConfig")
	}
	writePools(v.Live, cluster)
	if err := orderRequests(v, cluster); err != nil {
		return err
	}

	old, next := v.OldArgs.RKE().LocalAuthEndpoint, v.Args.RKE().LocalAuthEndpoint
	if v.Args.LocalAuthEndpoint != nil || reflect.DeepEqual(old, next) {
		return nil
	}
	endpoint, err := shape.Of[clusterspec.AuthEndpoint]().Encode(shape.FromStruct(clusterspec.OrZero(next)))
	cluster.Set(endpoint, "spec", "localClusterAuthEndpoint")
	return err
}
