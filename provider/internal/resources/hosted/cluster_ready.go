package hosted

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// mendingTime is how long an operator has to withdraw a failure from before our update.
const mendingTime = 30 * time.Second

// isReadySince judges a cluster that was written at a time on the server's clock. Norman's own state is no
// guide: a cluster that no controller has seen yet is `active`, and one whose agent is offline never is.
func isReadySince(written time.Time) func(context.Context, *clusterView) (await.Status, error) {
	return func(_ context.Context, v *clusterView) (await.Status, error) {
		for _, name := range []string{"Provisioned", "Updated"} {
			condition := v.Live.Condition(name)
			since, _ := time.Parse(time.RFC3339, condition.String("lastUpdateTime")) // a failure without a time counts as old
			isCurrent := v.Phase == engine.Creating || since.After(written) || v.Client.Now().Sub(written) > mendingTime
			if condition.String("status") == "False" && condition.String("message") != "" && isCurrent {
				return await.Status{}, fmt.Errorf("the cluster could not be set up: %s", condition.String("message"))
			}
		}
		awaited := outstanding(v.Live)
		return await.Status{Done: awaited == "", Message: cmp.Or(v.Live.String("transitioningMessage"), awaited)}, nil
	}
}

// outstanding says what keeps a cluster from running as its spec says, and is empty if nothing does.
func outstanding(cluster rancher.Object) string {
	status := func(name string) string { return cluster.Condition(name).String("status") }
	c, block := cloudOf(cluster)
	wanted := cmp.Or(cluster.String("rke2Config", "kubernetesVersion"), cluster.String("k3sConfig", "kubernetesVersion"))
	switch {
	case status("Provisioned") != "True" || status("Waiting") != "True":
		return "waiting for the cluster to come up"
	case cmp.Or(status("Updated"), "True") != "True":
		return "waiting for the cluster to be updated"
	case block != nil && c.wire != oke.wire && !cloudSettings(cluster).Equals(cloudSettings(cluster.Map("appliedSpec"))):
		return "waiting for the change to reach the cloud"
	case wanted != "" && wanted != cluster.String("version", "gitVersion"):
		return "waiting for the cluster to run " + wanted
	}
	return ""
}

func cloudSettings(spec rancher.Object) property.Value {
	tree := shape.Of[Clouds]()
	return property.New(tree.Importable(tree.Decode(spec)))
}
