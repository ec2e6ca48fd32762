package fleet

import (
	"crypto/sha256"
	"fmt"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// gitRepoController deploys nothing: a repository is ready on no clusters.
func gitRepoController() core.Controller {
	c := core.Reporter(func(s *core.Server, o, status object) {
		status["readyClusters"], status["desiredReadyClusters"] = 0, 0
		status["summary"], status["display"] = object{"ready": 0, "desiredReady": 0}, object{"readyBundleDeployments": "0/0"}
		if repo := tree.Str(o, "spec.repo"); core.Unreachable(repo) {
			s.SetCondition(o, "GitPolling", "False", fmt.Sprintf("Get %q: no such host", repo))
			s.SetCondition(o, "Stalled", "True", fmt.Sprintf("Get %q: no such host", repo))
			return
		}
		sum := sha256.Sum256([]byte(tree.ToJSON(o["spec"])))
		status["commit"], status["gitJobStatus"] = fmt.Sprintf("%x", sum[:20]), "Current"
		s.Satisfy(o, "Accepted", "GitPolling", "Ready")
		s.SetCondition(o, "Stalled", "False", "")
	})
	c.Admit = core.Constraints{"spec.repo": core.RequiredText, "spec.caBundle": core.Bytes}.Admit
	return c
}
