package hosted

import (
	"reflect"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/domains/clusters"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// This file keeps each cluster's config, as rancher does in pkg/controllers/management/<cloud>/<cloud>_cluster_handler.go.

func clusterController() core.Controller {
	return core.Controller{
		Changed: func(s *core.Server, w *core.Write) {
			if serviceOf(w.Obj) != nil {
				s.Later(func() { copySpec(s, w.Name) })
			}
		},
		// Garbage collection follows the cluster. An owner reference would here skip the config's finalizer.
		Removed: func(s *core.Server, r kinds.Ref, o object) {
			if v := serviceOf(o); v != nil && v.configs != nil {
				s.Remove(v.config(r.Name))
			}
		},
	}
}

// configController removes a config as the operator's On<Cloud>ConfigRemoved does: it starts by reading the credential.
func (v *service) configController() core.Controller {
	return core.Controller{
		Finalizers: []string{"wrangler.cattle.io/" + v.name + "-controller-remove"},
		Finalizing: func(s *core.Server, r kinds.Ref) {
			namespace, name, _ := strings.Cut(tree.Str(s.Get(r), "spec."+v.credential), ":")
			if s.Get(kinds.Secrets.At(namespace, name)) == nil {
				// The server clears Rancher's own finalizers, so one of another name stands for the failing removal.
				s.Edit(r, func(o object) { tree.Set(o, "metadata.finalizers", []string{"sandbox/credential-is-gone"}) })
			}
		},
		Removed: func(s *core.Server, r kinds.Ref, _ object) { delete(clouds(s), r.Name) },
	}
}

// copySpec hands the cluster's block to the operator.
func copySpec(s *core.Server, id string) {
	r := kinds.Clusters.Named(id)
	cluster := s.Get(r)
	v := serviceOf(cluster)
	if v == nil || v.configs == nil || tree.Deleting(cluster) {
		return
	}
	config := s.Ensure(v.config(id), object{"spec": v.specOf(cluster), "status": object{}})
	if reflect.DeepEqual(config["spec"], v.specOf(cluster)) {
		return
	}
	config = s.Edit(v.config(id), func(o object) {
		tree.Set(o, "spec", v.specOf(cluster))
		if tree.Str(o, "status.phase") == "active" {
			tree.Set(o, "status.phase", "updating")
		}
	})
	// Until the operator has run, the handler ends before this step (the recordings ClusterAks and ClusterGke).
	if len(tree.Child(config, "status")) > 0 {
		s.Edit(r, func(o object) { s.SetCondition(o, "Updated", "Unknown", "") })
	}
	// The last failure is still on the config, so it comes back with a new time.
	reportFailure(s, id, config)
	s.Later(func() { clusters.Advance(s, id) })
}

func reportFailure(s *core.Server, id string, config object) {
	if message := tree.Str(config, "status.failureMessage"); message != "" {
		s.Edit(kinds.Clusters.Named(id), func(o object) {
			if tree.Str(config, "status.phase") == "updating" {
				s.Satisfy(o, "Provisioned")
				s.SetCondition(o, "Updated", "False", message)
			} else {
				s.SetCondition(o, "Provisioned", "False", message)
			}
		})
	}
}

// operate is one pass of the operator, with what the handler makes of it. It reports whether the cluster is up.
func operate(s *core.Server, cluster, _ object, plan clusters.Plan) bool {
	v, id := serviceOf(cluster), tree.NameOf(cluster)
	spec, cloud := v.specOf(cluster), clouds(s)[id]
	trouble := troubles(s)[core.DisplayName(cluster)]
	if v.configs != nil && !reflect.DeepEqual(s.Get(v.config(id))["spec"], spec) {
		return false
	}
	if v.configs != nil && !v.recordPass(s, id, cloud, trouble.failure) {
		return false
	}
	if cloud == nil {
		cloud = v.found(spec)
		clouds(s)[id] = cloud
	}
	v.update(cloud, spec)
	if v.configs == nil {
		return true
	}
	up := false
	s.Edit(kinds.Clusters.Named(id), func(o object) {
		status := tree.Branch(o, "status."+v.name+"Status")
		tree.Fill(status, "upstreamSpec", v.upstream(cloud, spec))
		switch s.Satisfy(o, "Provisioned"); {
		case strings.HasPrefix(tree.Str(tree.Condition(o, "Updated"), "message"), syncError):
		case v.name == "eks" && len(tree.Items(cloud.Spec, v.pools)) == 0 && !plan.Joined && !tree.Holds(o, "AgentDeployed"):
			s.SetCondition(o, "Waiting", "False", "Cluster must have at least one managed nodegroup or one self-managed node.")
			s.Satisfy(o, "Updated")
			tree.Set(o, "status.appliedSpec.eksConfig", spec)
		case trouble.unreachable && !plan.Joined:
			status["privateRequiresTunnel"] = true
			s.SetCondition(o, "Waiting", "Unknown", "waiting for cluster agent to be deployed")
		default:
			up = true
		}
		if len(cloud.managed) > 0 {
			tree.Set(status, "managedLaunchTemplateVersions", cloud.managed)
		}
	})
	return up
}

// recordPass writes the outcome of a pass to the config, as the operator's recordError does. It reports whether the pass works.
func (v *service) recordPass(s *core.Server, id string, cloud *Cloud, failure string) bool {
	config := s.Edit(v.config(id), func(o object) {
		var held object
		if cloud != nil {
			held = cloud.Spec
		}
		if failure == "" && v.refuse != nil {
			failure = v.refuse(tree.Child(o, "spec"), held)
		}
		tree.Set(o, "status.failureMessage", failure)
		if failure == "" {
			tree.Set(o, "status.phase", "active")
		} else if cloud != nil {
			tree.Set(o, "status.phase", "updating")
		}
	})
	reportFailure(s, id, config)
	return failure == ""
}
