package sandbox

import (
	"crypto/sha256"
	"fmt"
	"strings"
)

// workspaceController gives a workspace its namespace, which goes when it does.
func workspaceController() controller {
	return controller{
		admit: func(s *Server, w *write) error {
			if w.old == nil && s.get(w.ref) == nil && s.get(namespaces.named(w.name)) != nil {
				return denied(fleetWorkspaces, "namespace '%s' already exists", w.name)
			}
			return nil
		},
		changed: func(s *Server, w *write) { s.ensure(namespaces.named(w.name), activeNamespace(w.name)) },
		removed: func(s *Server, r ref, _ object) { s.remove(namespaces.named(r.name)) },
	}
}

// reporter is a controller that only writes a status for each generation.
func reporter(report func(s *Server, o, status object)) controller {
	return controller{changed: func(s *Server, w *write) {
		s.later(func() {
			s.edit(w.ref, func(o object) {
				set(o, "status.observedGeneration", get(o, "metadata.generation"))
				report(s, o, branch(o, "status"))
			})
		})
	}}
}

// unreachable reports whether a URL plays a server that is down. The sandbox contacts none.
func unreachable(url string) bool { return strings.Contains(url, "unreachable") }

// gitRepoController deploys nothing: a repository is ready on no clusters.
func gitRepoController() controller {
	return reporter(func(s *Server, o, status object) {
		status["readyClusters"], status["desiredReadyClusters"] = 0, 0
		status["summary"], status["display"] = object{"ready": 0, "desiredReady": 0}, object{"readyBundleDeployments": "0/0"}
		if repo := str(o, "spec.repo"); unreachable(repo) {
			s.setCondition(o, "GitPolling", "False", fmt.Sprintf("Get %q: no such host", repo))
			s.setCondition(o, "Stalled", "True", fmt.Sprintf("Get %q: no such host", repo))
			return
		}
		sum := sha256.Sum256([]byte(toJSON(o["spec"])))
		status["commit"], status["gitJobStatus"] = fmt.Sprintf("%x", sum[:20]), "Current"
		s.satisfy(o, "Accepted", "GitPolling", "Ready")
		s.setCondition(o, "Stalled", "False", "")
	})
}

func clusterGroupController() controller {
	return reporter(func(s *Server, o, status object) {
		status["clusterCount"], status["nonReadyClusterCount"] = 0, 0
		s.satisfy(o, "Processed", "Ready")
	})
}
