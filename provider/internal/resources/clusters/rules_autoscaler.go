package clusters

import (
	"context"

	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterspec"
)

const (
	autoscalerFeature = "cluster-autoscaling"
	autoscalerChart   = "cluster-autoscaler-chart-repository"
)

// checkAutoscaler warns of bounds that nothing acts on (pkg/controllers/capr/autoscaler/autoscaler.go, pkg/features/feature.go).
func checkAutoscaler(ctx context.Context, check *clusterCheck) {
	for i, pool := range check.Args.RKE().MachinePools {
		least, most := clusterspec.PoolPath(i)+".autoscalingMinSize", clusterspec.PoolPath(i)+".autoscalingMaxSize"
		if pool.AutoscalingMaxSize != nil && check.Session.Client != nil && check.Changed(least, most) {
			warnIfAutoscalerIsOff(ctx, check, most)
			return
		}
	}
}

func warnIfAutoscalerIsOff(ctx context.Context, check *clusterCheck, path string) {
	const idle = "no pool will scale, since "
	client := check.Session.Client
	feature, err := client.CachedGet(ctx, "/v3/features/"+autoscalerFeature)
	if err != nil {
		return
	}
	if server, _ := client.CachedGet(ctx, "/rancherversion"); feature.Bool("status", "prime") && server.String("RancherPrime") == "false" {
		check.Warn(path, idle+"the autoscaler needs Rancher Prime, which this server is not")
		return
	}
	isOn := feature.Bool("status", "default")
	for _, override := range []any{feature.Get("value"), feature.Get("status", "lockedValue")} {
		if value, isSet := override.(bool); isSet {
			isOn = value
		}
	}
	// The same run may yet mend these two.
	if !isOn {
		check.Note(path, idle+"the feature %s is off", autoscalerFeature)
	} else if chart, err := client.CachedGet(ctx, "/v3/settings/"+autoscalerChart); err == nil && chart.String("value")+chart.String("default") == "" {
		check.Note(path, idle+"the setting %s is empty: set it, and restart Rancher", autoscalerChart)
	}
}
