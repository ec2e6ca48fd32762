package clusterref

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// IsActive judges a /v3 cluster. Rancher also calls a new one active, for the seconds in which it has no conditions.
func IsActive(cluster rancher.Object) await.Status {
	state := cluster.String("state")
	if state == "active" && cluster.Condition("Ready").String("status") != "True" {
		state = "not ready"
	}
	message := fmt.Sprintf("the cluster %s is %s", cluster.String("id"), state)
	return await.Status{Done: state == "active", Message: message}.Because(cluster.String("transitioningMessage"))
}

// ProjectIDs returns the IDs of a cluster's Default and System projects. One that does not exist yet, or
// that the user may not see, is empty.
func ProjectIDs(ctx context.Context, client rancher.Reader, clusterID string) (defaultID, systemID string, err error) {
	projects, err := client.List(ctx, rancher.Query("/v3/projects", url.Values{"clusterId": {clusterID}}))
	labelled := func(label string) string {
		return rancher.Find(projects, "true", "labels", "authz.management.cattle.io/"+label).String("id")
	}
	return labelled("default-project"), labelled("system-project"), err
}

// Nodes lists a cluster's nodes in a stable order. A user who may not see them gets none.
func Nodes(ctx context.Context, client rancher.Reader, clusterID string) ([]rancher.Object, error) {
	nodes, err := client.List(ctx, rancher.Query("/v3/nodes", url.Values{"clusterId": {clusterID}}))
	if rancher.IsForbidden(err) {
		return nil, nil
	}
	slices.SortFunc(nodes, func(a, b rancher.Object) int { return strings.Compare(a.String("id"), b.String("id")) })
	return nodes, err
}

// rightsWait is how long a busy Rancher may take to give a standard user the rights on their new cluster.
const rightsWait = 2 * time.Minute

// AwaitingRights accepts a 403 for a while, if the operation is a create.
func AwaitingRights(phase engine.Phase) func(error) bool {
	giveUp := time.Now().Add(rightsWait)
	return func(err error) bool {
		return phase == engine.Creating && rancher.IsForbidden(err) && time.Now().Before(giveUp)
	}
}
