package hosted

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// How long a failure is waited out.
const (
	// retryTime is for an old failure, when the cloud's block has not changed.
	retryTime = 30 * time.Second
	// passTime is for an old failure after an edit. The operator withdraws it only at the end of a pass.
	passTime = 10 * time.Minute
	// deletionTime is for a name that is taken. EKS and GKE go on deleting a cluster after its operator has let go.
	deletionTime = 15 * time.Minute
)

// What Rancher and its operators say.
const (
	nameTaken = "exists with the same name"
	syncError = "[Syncing error"
	noNodes   = "Cluster must have at least one managed nodegroup"
)

// readiness judges a cluster that has just been written. Norman's own state is no guide: a cluster that no
// controller has seen yet is `active`, and one whose agent is offline never is.
type readiness struct {
	started time.Time
	// old are the failures that the cluster showed when it was written. Rancher repeats them with a new time.
	old      []string
	patience time.Duration
	// insists is set if the program asks for a ready cluster, so that what it lacks may come from elsewhere.
	insists bool
	warned  []string
}

func readinessOf(v *clusterView) *readiness {
	r := &readiness{started: time.Now(), patience: retryTime, insists: v.Args.WaitFor == "ready"}
	if v.Phase == engine.Updating {
		r.old = failures(v.Live)
		if !shape.FromStruct(v.Stored().Clouds).Equals(shape.FromStruct(v.State.Clouds)) {
			r.patience = passTime
		}
	}
	return r
}

func failures(cluster rancher.Object) (messages []string) {
	for _, name := range []string{"Provisioned", "Updated"} {
		if c := cluster.Condition(name); c.String("status") == "False" && c.String("message") != "" {
			messages = append(messages, c.String("message"))
		}
	}
	return messages
}

func (r *readiness) judge(ctx context.Context, v *clusterView) (await.Status, error) {
	for _, failure := range failures(v.Live) {
		waited, isSync := time.Since(r.started), strings.HasPrefix(failure, syncError)
		switch {
		case isSync && v.Phase == engine.Updating && isApplied(v.Live) && !r.insists:
			r.warn(ctx, v, "Rancher's sync from the cloud reports a problem: "+failure)
			return await.Done, nil
		case strings.Contains(failure, nameTaken) && waited < deletionTime:
			return await.Pending("waiting in case the cloud is still deleting an earlier cluster").Because(failure), nil
		case slices.Contains(r.old, failure) && waited < r.patience:
			return await.Pending("waiting for Rancher to try again after an earlier failure").Because(failure), nil
		case isSync:
			return await.Status{}, fmt.Errorf("the sync from the cloud reports a problem, and Rancher goes no further until that is mended: %s", failure)
		default:
			return await.Status{}, fmt.Errorf("the cluster could not be set up: %s", failure)
		}
	}
	c, block := cloudOf(v.Live)
	isBuilt, isUp := isTrue(v.Live, "Provisioned"), isTrue(v.Live, "Waiting")
	switch {
	case !isBuilt || isUp:
	case v.Live.Bool(c.service()+"Status", "privateRequiresTunnel") && !isTrue(v.Live, "Connected"):
		r.warn(ctx, v, "Rancher cannot reach the cluster's private endpoint. The cluster becomes ready once you run "+
			"clusterRegistrationToken.command against it.")
		if !r.insists {
			return await.Done, nil
		}
	case strings.HasPrefix(v.Live.Condition("Waiting").String("message"), noNodes) && len(block.List(c.pools)) == 0:
		r.warn(ctx, v, "The cluster has no nodes for Rancher's agent. It becomes ready once it has a node group, or nodes of your own.")
		isUp = !r.insists
	}
	awaited := "waiting for the cluster to come up"
	if isBuilt && isUp {
		awaited = outstanding(v.Live)
	}
	return await.Status{Done: awaited == "", Message: cmp.Or(v.Live.String("transitioningMessage"), awaited)}, nil
}

func (r *readiness) warn(ctx context.Context, v *clusterView, message string) {
	if !slices.Contains(r.warned, message) {
		r.warned = append(r.warned, message)
		v.Warn(ctx, message)
	}
}

func isTrue(cluster rancher.Object, condition string) bool {
	return cluster.Condition(condition).String("status") == "True"
}

// outstanding says what keeps a cluster that is up from running as its spec says, and is empty if nothing does.
func outstanding(cluster rancher.Object) string {
	wanted := cmp.Or(cluster.String("rke2Config", "kubernetesVersion"), cluster.String("k3sConfig", "kubernetesVersion"))
	switch {
	case cluster.Condition("Updated") != nil && !isTrue(cluster, "Updated"):
		return "waiting for the cluster to be updated"
	case !isApplied(cluster):
		return "waiting for the change to reach the cloud"
	case wanted != "" && (wanted != cluster.String("version", "gitVersion") || cluster.Condition("Upgraded").String("status") == "Unknown"):
		return "waiting for the cluster to run " + wanted
	}
	return ""
}

// isApplied stands in for a generation, which Rancher does not report.
func isApplied(cluster rancher.Object) bool {
	_, block := cloudOf(cluster)
	return block == nil || cloudSettings(cluster).Equals(cloudSettings(cluster.Map("appliedSpec")))
}

func cloudSettings(spec rancher.Object) property.Value {
	tree := shape.Of[Clouds]()
	return property.New(tree.Importable(tree.Decode(spec)))
}
