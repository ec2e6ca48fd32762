package fleet

import (
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/domains/projects"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
)

func seedWorkspaces(s *core.Server) {
	for _, name := range []string{"fleet-default", "fleet-local"} {
		s.Install(kinds.Namespaces.Named(name), projects.ActiveNamespace(name))
		s.Install(fleetWorkspaces.Named(name), object{})
	}
}

// workspaceController gives a workspace its namespace, which goes when it does.
func workspaceController() core.Controller {
	return core.Controller{
		Admit: func(s *core.Server, w *core.Write) error {
			if w.Old == nil && s.Get(w.Ref) == nil && s.Get(kinds.Namespaces.Named(w.Name)) != nil {
				return core.Denied(fleetWorkspaces, "namespace '%s' already exists", w.Name)
			}
			return nil
		},
		Changed: func(s *core.Server, w *core.Write) {
			s.Ensure(kinds.Namespaces.Named(w.Name), projects.ActiveNamespace(w.Name))
		},
		Removed: func(s *core.Server, r kinds.Ref, _ object) { s.Remove(kinds.Namespaces.Named(r.Name)) },
	}
}
