package clusters

import (
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// TemplatePath is where a cluster of either API names its template.
const TemplatePath = "spec.defaultPodSecurityAdmissionConfigurationTemplateName"

func seedPodSecurity(s *core.Server) {
	for _, level := range []string{"privileged", "restricted"} {
		s.Install(kinds.PodSecurity.Named("rancher-"+level), object{
			"description": "The built-in " + level + " template.",
			"configuration": object{"exemptions": object{}, "defaults": object{
				"enforce": level, "enforce-version": "latest", "audit": level, "audit-version": "latest",
				"warn": level, "warn-version": "latest",
			}},
		})
	}
}

func podSecurityType() *core.NormanType {
	return &core.NormanType{Name: "podSecurityAdmissionConfigurationTemplate", Kind: kinds.PodSecurity}
}

func podSecurityController() core.Controller {
	return core.Controller{Protect: func(s *core.Server, r kinds.Ref, _ object) error {
		if r.Name == "rancher-privileged" || r.Name == "rancher-restricted" {
			return core.Denied(kinds.PodSecurity, "Cannot delete built-in template '%s'", r.Name)
		}
		if n := len(s.Where(kinds.Clusters.All(), tree.Has(TemplatePath, r.Name))); n > 0 {
			return core.Denied(kinds.PodSecurity, "Cannot delete template '%s' as it is being used by %d cluster(s)", r.Name, n)
		}
		return nil
	}}
}
