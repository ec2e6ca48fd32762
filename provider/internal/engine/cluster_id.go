package engine

import (
	"context"
	"fmt"
	"regexp"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// generatedClusterID matches the IDs that Rancher gives to clusters by itself.
var generatedClusterID = regexp.MustCompile(`^(local|c-(m-)?[a-z0-9]+)$`)

const useClusterV1ID = "use a ClusterV2's clusterV1Id, or a Cluster's id"

// validateClusterIDs applies ClusterID to the inputs that name the resource's clusters.
func (r *definition) validateClusterIDs(ctx context.Context, check *Review) {
	validate := func(path, id string) {
		if !r.TakesClusterV2ID || !strings.Contains(id, "/") {
			check.ClusterID(ctx, path, id)
		}
	}
	if id := check.Inputs.Get("clusterId"); id.IsString() {
		validate("clusterId", id.AsString())
	}
	if ids := check.Inputs.Get("clusterIds"); ids.IsArray() {
		for i, id := range ids.AsArray().All {
			if id.IsString() {
				validate(fmt.Sprintf("clusterIds[%d]", i), id.AsString())
			}
		}
	}
}

// ClusterID refuses a ClusterV2's own ID, or a cluster's name, where Rancher's ID of the cluster belongs.
func (c *Review) ClusterID(ctx context.Context, path, id string) {
	if id = strings.TrimSpace(id); id == "" || generatedClusterID.MatchString(id) {
		return
	}
	if strings.Contains(id, "/") {
		c.Fail(path, "%q has the form of a ClusterV2's own ID, which Rancher does not take here; use its clusterV1Id", id)
		return
	}
	// A cluster can be given an ID of any form, so only the server can tell one from a name.
	client, ask := c.Server(path)
	if !ask {
		return
	}
	clusters, err := client.CachedList(ctx, "/v3/clusters")
	if err != nil || rancher.Find(clusters, id, "id") != nil {
		return
	}
	if named := rancher.Find(clusters, id, "name"); named != nil {
		c.Fail(path, "%q is the name of the cluster whose ID is %s; %s", id, named.String("id"), useClusterV1ID)
		return
	}
	c.Warn(path, "no cluster has the ID %q; if that is a name, %s", id, useClusterV1ID) // this run may yet make it
}
