package hosted

import (
	"reflect"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

const syncError = "[Syncing error"

// syncCluster copies the cloud over each field of the block that is set, and reports whether that changed the block.
// It follows rancher, pkg/controllers/management/clusterupstreamrefresher/cluster_upstream_refresher.go.
func syncCluster(s *core.Server, cluster object) (changed bool) {
	v, id := serviceOf(cluster), tree.NameOf(cluster)
	cloud := clouds(s)[id]
	if v == nil || v.configs == nil || cloud == nil {
		return false
	}
	synced := s.Edit(kinds.Clusters.Named(id), func(o object) {
		if problem := troubles(s)[core.DisplayName(o)].unhealthy; problem != "" {
			s.SetCondition(o, "Updated", "False", syncError+"] "+problem)
		} else if strings.HasPrefix(tree.Str(tree.Condition(o, "Updated"), "message"), syncError) {
			s.Satisfy(o, "Updated")
		}
		spec, applied := v.specOf(o), "status.appliedSpec."+v.name+"Config"
		upstream := v.upstream(cloud, spec)
		tree.Set(o, "status."+v.name+"Status.upstreamSpec", upstream)
		if !reflect.DeepEqual(tree.Child(o, applied), spec) {
			return
		}
		for field, value := range spec {
			if value != nil {
				tree.Set(spec, field, upstream[field])
			}
		}
		tree.Set(o, applied, spec)
		s.Edit(v.config(id), func(config object) { tree.Set(config, "spec", spec) })
	})
	return !reflect.DeepEqual(v.specOf(cluster), v.specOf(synced))
}
