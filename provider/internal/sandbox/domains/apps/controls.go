package apps

import "github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"

// helmFailures says why Helm fails, by release name.
var helmFailures = core.StateByName[string]()

// Controls decide what becomes of a release.
type Controls struct{ Sandbox *core.Server }

// FailHelm makes the operations on a release fail with that reason. An empty reason lets them succeed again.
func (c Controls) FailHelm(release, reason string) {
	c.Sandbox.Locked(func() { helmFailures(c.Sandbox)[release] = reason })
}

func httpControls(s *core.Server) map[string]core.Control {
	c := Controls{s}
	return map[string]core.Control{
		"PUT helm-failures":    core.WithMessage(c.FailHelm),
		"DELETE helm-failures": core.Switch(func(release string) { c.FailHelm(release, "") }),
	}
}
