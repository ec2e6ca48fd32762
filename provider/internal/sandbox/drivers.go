package sandbox

import "strings"

// builtinDrivers says which node drivers a new server has active.
var builtinDrivers = map[string]bool{
	"amazonec2": true, "azure": true, "digitalocean": true, "harvester": true, "linode": true, "vmwarevsphere": true,
	"exoscale": false, "google": false, "nutanix": false, "openstack": false,
}

func (s *Server) seedDrivers() {
	for name, on := range builtinDrivers {
		s.install(nodeDrivers.named(name), object{
			"metadata": object{"labels": object{"cattle.io/creator": "norman"}},
			"spec": object{"displayName": name, "active": on, "builtin": true, "url": "local://",
				"addCloudCredential": name == "amazonec2" || name == "azure" || name == "google"},
		})
		s.serveMachineConfigs(name)
	}
	s.install(clusterDrivers.named("oraclecontainerengine"), object{
		"spec":   object{"active": false, "builtIn": false, "url": "https://example.invalid/kontainer-engine-driver-oke"},
		"status": object{"displayName": "oraclecontainerengine"},
	})
}

func nodeDriverType() *normanType {
	return driverType("nodeDriver", nodeDrivers, "nd-", "spec.displayName")
}

func clusterDriverType() *normanType {
	t := driverType("kontainerDriver", clusterDrivers, "kd-", "status.displayName")
	t.write = func(c *call, in object, w *write) error {
		for _, other := range c.where(clusterDrivers.all(), has("spec.url", str(in, "url"))) {
			if nameOf(other) != w.name {
				return refuse(409, "Conflict", "Driver URL already in use: %s", str(in, "url"))
			}
		}
		return nil
	}
	return t
}

func driverType(name string, k *kind, prefix, namePath string) *normanType {
	t := &normanType{
		name: name, kind: k, prefix: prefix, root: "spec.", stateful: true, paths: map[string]string{"name": namePath},
		read: func(_ *call, o, v object) {
			if v["state"] == "active" && !flag(o, "spec.active") {
				v["state"] = "inactive"
			}
		},
	}
	toggle := func(on bool) func(*call, ref) (reply, error) {
		return func(c *call, r ref) (reply, error) { return c.normanUpdate(t, r, object{"active": on}) }
	}
	t.actions = map[string]func(*call, ref) (reply, error){"activate": toggle(true), "deactivate": toggle(false)}
	return t
}

// driverController activates a driver after the settle time. Nothing is downloaded.
func driverController(finalizer string) controller {
	return controller{
		finalizer: finalizer,
		admit: func(s *Server, w *write) error {
			if flag(w.obj, "spec.active") && !flag(w.old, "spec.active") {
				s.setCondition(w.obj, "Active", "Unknown", "")
			}
			return nil
		},
		changed: func(s *Server, w *write) {
			if condition(w.obj, "Active")["status"] != "Unknown" {
				return
			}
			s.later(func() {
				s.edit(w.ref, func(o object) {
					s.satisfy(o, "Downloaded", "Installed", "Active")
					if w.kind == clusterDrivers {
						set(o, "status.actualUrl", get(o, "spec.url"))
					}
				})
				if w.kind == nodeDrivers {
					s.serveMachineConfigs(displayName(w.obj))
				}
			})
		},
	}
}

// driverActive reports whether a driver's schemas are served. S3 and Alibaba credentials need no driver.
func (s *Server) driverActive(name string) bool {
	return name == "s3" || name == "alibaba" || len(s.where(nodeDrivers.all(), func(o object) bool {
		return displayName(o) == name && flag(o, "spec.active") && condition(o, "Active")["status"] != "Unknown"
	})) > 0
}

// driverOf returns the driver behind a schema such as amazonec2config or s3CredentialConfig.
func driverOf(schema string) (string, bool) {
	if driver, found := strings.CutSuffix(strings.ToLower(schema), "credentialconfig"); found {
		return driver, true
	}
	return strings.CutSuffix(schema, "config")
}
