package sandbox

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

func (s *Server) seedFeatures() {
	for _, f := range builtinFeatures {
		if s.since(f.since) {
			s.install(features.named(f.name), object{"spec": object{"value": nil}, "status": object{
				"default": f.on, "dynamic": f.dynamic, "lockedValue": nil, "prime": f.name == "cluster-autoscaling", "description": "Turns on " + f.name + ".",
			}})
		}
	}
}

func featureType() *normanType {
	return &normanType{
		name: "feature", kind: features, root: "spec.", stateful: true,
		read: func(c *call, o, v object) { v["value"], v["status"] = c.feature(nameOf(o)), o["status"] },
		write: func(_ *call, in object, _ *write) error {
			if in["value"] == nil {
				return refuse(422, "InvalidBodyContent", "feature value must be a bool")
			}
			return nil
		},
		remove: func(c *call, _ ref) (reply, error) { return reply{}, notAllowed(c.method) },
	}
}

// feature reports whether a feature is on.
func (s *Server) feature(name string) bool {
	o := s.get(features.named(name))
	if get(o, "spec.value") != nil {
		return flag(o, "spec.value")
	}
	return flag(o, "status.default")
}
