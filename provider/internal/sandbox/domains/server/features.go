package server

import (
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// SchedulingFeature must be on before a cluster gives its agents a priority class or a disruption budget.
const SchedulingFeature = "cluster-agent-scheduling-customization"

// builtinFeatures gives each feature's default, whether it changes without a restart, and its first release.
var builtinFeatures = []struct {
	name        string
	on, dynamic bool
	since       uint64
}{
	{"aggregated-roletemplates", false, true, 0},
	{SchedulingFeature, false, true, 0},
	{"cluster-autoscaling", false, false, 13},
	{"continuous-delivery", true, false, 0},
	{"fleet", true, false, 0},
	{"harvester", true, true, 0},
	{"harvester-baremetal-container-workload", false, true, 0},
	{"istio-virtual-service-ui", true, true, 0},
	{"legacy", false, true, 0},
	{"multi-cluster-management", true, false, 0},
	{"oidc-provider", true, false, 0},
	{"provisioningv2", true, false, 0},
	{"rke2", true, false, 0},
	{"token-hashing", false, true, 0},
	{"ui-sql-cache", true, false, 0},
	{"uiextension", true, false, 0},
	{"unsupported-storage-drivers", false, true, 0},
	{"v3-public", true, false, 14},
}

func seedFeatures(s *core.Server) {
	for _, f := range builtinFeatures {
		if s.Since(f.since) {
			s.Install(kinds.Features.Named(f.name), object{"spec": object{"value": nil}, "status": object{
				"default": f.on, "dynamic": f.dynamic, "lockedValue": nil, "prime": f.name == "cluster-autoscaling", "description": "Turns on " + f.name + ".",
			}})
		}
	}
}

func featureType() *core.NormanType {
	return &core.NormanType{
		Name: "feature", Kind: kinds.Features, Root: "spec.", Stateful: true,
		Read: func(c *core.Call, o, v object) { v["value"], v["status"] = c.Feature(tree.NameOf(o)), o["status"] },
		Write: func(_ *core.Call, in object, _ *core.Write) error {
			if in["value"] == nil {
				return core.Refuse(422, "InvalidBodyContent", "feature value must be a bool")
			}
			return nil
		},
		Remove: func(c *core.Call, _ kinds.Ref) (core.Answer, error) { return core.Answer{}, core.NotAllowed(c.Method) },
	}
}
