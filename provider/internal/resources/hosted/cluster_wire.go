package hosted

import (
	"fmt"
	"maps"
	"reflect"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

func clusterAPI(id string) engine.Norman {
	// Rancher validates each block of an update by itself, not merged with the stored one.
	return engine.Norman{
		Collection: "/v3/clusters", ID: id, Kube: engine.Management("Cluster", id), Required: []string{"name"}, WholeBlocks: true,
		Maps: []string{"labels", "annotations", "tags", "limits", "requests", oke.wire},
	}
}

func observeCluster(v *clusterView, cluster rancher.Object) {
	for _, agent := range []string{"clusterAgentDeploymentCustomization", "fleetAgentDeploymentCustomization", "webhookDeploymentCustomization"} {
		stripResidue(cluster.Get(agent, "overrideAffinity"))
	}
	if v.Phase == engine.LookingUp {
		var texts []string
		for _, variable := range cluster.List("agentEnvVars") {
			texts = append(texts, variable.String("name")+"="+variable.String("value"))
		}
		cluster.Set(texts, "agentEnvVarTexts")
		return
	}
	c, block := cloudOf(cluster)
	if block == nil {
		return
	}
	if applied := cluster.Get("appliedSpec", okeApplied); applied != nil {
		cluster.Set(applied, "appliedSpec", okeWire)
	}
	declared, _ := v.Encode() // Check has refused what cannot be encoded
	r := c.runningIn(cluster)
	r.undoSync(block, declared.Map(c.wire))
	r.undoSync(cluster.Map("appliedSpec", c.wire), declared.Map(c.wire))
}

// stripResidue removes what Norman leaves in an object: the name of its schema, and a null for each field that it cleared.
func stripResidue(value any) {
	switch value := value.(type) {
	case map[string]any:
		if namesSchema(value) {
			delete(value, "type")
		}
		maps.DeleteFunc(value, func(_ string, child any) bool { return child == nil })
		for _, child := range value {
			stripResidue(child)
		}
	case []any:
		for _, child := range value {
			stripResidue(child)
		}
	}
}

func writeCluster(v *clusterView, cluster rancher.Object) error {
	if c, block := cloudOf(cluster); block != nil {
		r, was := c.runningIn(v.Live), v.Live.Map(c.wire)
		r.keepFixedFields(was, block)
		c.complete(v.Live, cluster)
		upgradeNodeGroups(r, v.Args.EKSConfigV2, block)
		if c.secure != nil && !reflect.DeepEqual(was, block) {
			if err := c.secure(r, was, block); err != nil {
				return err
			}
		}
	}
	if block := cluster.Map(oke.wire); block != nil {
		block["displayName"] = block["name"]
	}
	if v.Live == nil {
		cluster.Delete("localClusterAuthEndpoint") // Rancher takes it only in an update
		return nil
	}
	if endpoint := v.Args.ClusterAuthEndpoint; endpoint != nil {
		cluster.Set(endpoint.Enabled, "localClusterAuthEndpoint", "enabled")
	} else if v.OldArgs.ClusterAuthEndpoint != nil {
		cluster.Set(false, "localClusterAuthEndpoint", "enabled")
	}
	// Rancher assigned these, and would move the cluster or fail without them.
	fill(cluster, v.Live, rancher.Object{"fleetWorkspaceName": v.Live["fleetWorkspaceName"]})
	return writeUpgrade(v.Live, cluster)
}

// keepFixedFields undoes the merge's clearing of a fixed field that the program has dropped.
func (r running) keepFixedFields(was, block rancher.Object) {
	for _, field := range r.field().Fields {
		if key := field.Wire[0]; field.Replace && was[key] != nil {
			block[key] = was[key]
		}
	}
	if r.exists() {
		keepDropped(r.field(), was, block, r.fixed)
	}
	for _, pool := range block.List(r.pools) {
		if name := pool.String(r.poolName); !r.actualPool(name).IsNull() {
			keepDropped(r.poolField(), r.pool(was, name), pool, r.fixedIn(name))
		}
	}
}

func keepDropped(within *shape.Field, was, object rancher.Object, paths []string) {
	for _, path := range paths {
		_, wire := locate(within, path)
		for depth := range wire {
			if at := wire[:depth+1]; object.Get(at...) == nil && was.Get(wire...) != nil {
				object.Set(was.Get(at...), at...)
			}
		}
	}
}

func writeUpgrade(live, cluster rancher.Object) error {
	for _, key := range upgradeBlocks {
		was, block := live.Map(key), cluster.Map(key)
		if block == nil || reflect.DeepEqual(was, block) {
			continue
		}
		running := live.String("version", "gitVersion")
		if running == "" {
			return fmt.Errorf("%s: Rancher takes a change to it only once the cluster has connected", key)
		}
		if block.String("kubernetesVersion") == "" {
			block["kubernetesVersion"] = running
		}
		if cluster.Bool("enableNetworkPolicy") {
			cluster["enableNetworkPolicy"] = live.Bool("enableNetworkPolicy") // Rancher refuses to turn it on beside the block
		}
	}
	return nil
}
