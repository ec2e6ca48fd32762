package fleet

import "github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"

func clusterGroupController() core.Controller {
	return core.Reporter(func(s *core.Server, o, status object) {
		status["clusterCount"], status["nonReadyClusterCount"] = 0, 0
		delete(status, "observedGeneration") // Its definition has no such field.
		s.Satisfy(o, "Processed", "Ready")
	})
}
