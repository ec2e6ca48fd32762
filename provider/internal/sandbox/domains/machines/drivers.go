package machines

import (
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// builtinDrivers says which node drivers a new server has active.
var builtinDrivers = map[string]bool{
	"amazonec2": true, "azure": true, "digitalocean": true, "harvester": true, "linode": true, "vmwarevsphere": true,
	"exoscale": false, "google": false, "nutanix": false, "openstack": false,
}

// restingNodeDriver lists what is True of any node driver that is not changing, whether it is on or off.
var restingNodeDriver = []string{"Active", "Inactive"}

func seedDrivers(s *core.Server) {
	for name, on := range builtinDrivers {
		driver := object{
			"metadata": object{"labels": object{"cattle.io/creator": "norman"}},
			"spec": object{"displayName": name, "active": on, "builtin": true, "url": "local://",
				"addCloudCredential": name == "amazonec2" || name == "azure" || name == "google"},
		}
		if s.Satisfy(driver, restingNodeDriver...); on {
			s.Satisfy(driver, "Downloaded", "Installed")
		}
		s.Install(kinds.NodeDrivers.Named(name), driver)
		serveMachineConfigs(s, name)
	}
}

func nodeDriverType() *core.NormanType {
	return DriverType("nodeDriver", kinds.NodeDrivers, "nd-", "spec.displayName")
}

func nodeDriverController() core.Controller {
	return DriverController("controller.cattle.io/node-driver-controller", restingNodeDriver, func(s *core.Server, o object) {
		serveMachineConfigs(s, core.DisplayName(o))
	})
}

// DriverType shows a kind of driver under /v3, with the actions that turn it on and off.
func DriverType(name string, k *kinds.Kind, prefix, namePath string) *core.NormanType {
	t := &core.NormanType{
		Name: name, Kind: k, Prefix: prefix, Root: "spec.", Stateful: true, Paths: map[string]string{"name": namePath},
		Read: func(_ *core.Call, o, v object) {
			if v["state"] == "active" && !tree.Flag(o, "spec.active") {
				v["state"] = "inactive"
			}
		},
	}
	toggle := func(on bool) func(*core.Call, kinds.Ref) (core.Answer, error) {
		return func(c *core.Call, r kinds.Ref) (core.Answer, error) {
			return c.NormanUpdate(t, r, object{"active": on})
		}
	}
	t.Actions = map[string]func(*core.Call, kinds.Ref) (core.Answer, error){"activate": toggle(true), "deactivate": toggle(false)}
	return t
}

// DriverController activates a driver after the settle time. Nothing is downloaded.
// Resting names the conditions that it makes True of every driver.
func DriverController(finalizer string, resting []string, installed func(s *core.Server, driver tree.Object)) core.Controller {
	return core.Controller{
		Finalizers: []string{finalizer},
		Admit: func(s *core.Server, w *core.Write) error {
			if tree.Flag(w.Obj, "spec.active") && !tree.Flag(w.Old, "spec.active") {
				s.SetCondition(w.Obj, "Active", "Unknown", "")
			}
			return nil
		},
		Changed: func(s *core.Server, w *core.Write) {
			if tree.Condition(w.Obj, "Active")["status"] != "Unknown" {
				if w.Old == nil {
					s.Later(func() { s.Edit(w.Ref, func(o object) { rest(s, o, resting) }) })
				}
				return
			}
			s.Later(func() {
				s.Edit(w.Ref, func(o object) {
					if !tree.Holds(o, "Installed") {
						s.SetCondition(o, "Downloaded", "Unknown", "")
						s.SetCondition(o, "Installed", "Unknown", "")
					}
				})
				s.Edit(w.Ref, func(o object) {
					rest(s, o, resting)
					s.Satisfy(o, "Downloaded", "Installed", "Active")
					installed(s, o)
				})
			})
		},
	}
}

// rest adds the conditions that a driver lacks, and leaves an activation that has begun meanwhile.
func rest(s *core.Server, driver object, conditions []string) {
	for _, name := range conditions {
		if tree.Condition(driver, name) == nil {
			s.Satisfy(driver, name)
		}
	}
}

// driverActive reports whether a driver's schemas are served. S3 and Alibaba credentials need no driver.
func driverActive(s *core.Server, name string) bool {
	return name == "s3" || name == "alibaba" || len(s.Where(kinds.NodeDrivers.All(), func(o object) bool {
		return core.DisplayName(o) == name && tree.Flag(o, "spec.active") && tree.Condition(o, "Active")["status"] != "Unknown"
	})) > 0
}
