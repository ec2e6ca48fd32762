package apps

import (
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// helmFailures says why Helm fails, by release name.
var helmFailures = core.StateByName[string]()

// Controls decide what becomes of a release.
type Controls struct{ Sandbox *core.Server }

// FailHelm makes the operations on a release fail with that reason. An empty reason lets them succeed again.
func (c Controls) FailHelm(release, reason string) {
	c.Sandbox.Locked(func() { helmFailures(c.Sandbox)[release] = reason })
}

// nodeTaint is the key of a NoSchedule taint that every node has.
var nodeTaint = core.State[string]()

// TaintNodes keeps off every node the Helm pods that are made from now on, unless they tolerate that key.
func (c Controls) TaintNodes(key string) { c.Sandbox.Locked(func() { *nodeTaint(c.Sandbox) = key }) }

// LoseHelmPod deletes the pods of a release's unfinished operations, as the loss of their node does.
func (c Controls) LoseHelmPod(release string) {
	c.Sandbox.Locked(func() {
		for _, run := range helmRuns(c.Sandbox) {
			if run.release == release {
				c.Sandbox.Erase(run.pod)
			}
		}
	})
}

// SetIndexed takes a repository back to before its first download, or lets that finish.
func (c Controls) SetIndexed(cluster, repo string, indexed bool) {
	c.Sandbox.Locked(func() {
		c.Sandbox.Edit(clusterRepos.Named(repo).In(cluster), func(o object) {
			status := object{"observedGeneration": tree.Get(o, "metadata.generation")}
			if o["status"] = status; indexed {
				download(c.Sandbox, o, status)
			}
		})
	})
}

func httpControls(s *core.Server) map[string]core.Control {
	c := Controls{s}
	return map[string]core.Control{
		"PUT helm-failures":    core.WithMessage(c.FailHelm),
		"DELETE helm-failures": core.Switch(func(release string) { c.FailHelm(release, "") }),
	}
}
