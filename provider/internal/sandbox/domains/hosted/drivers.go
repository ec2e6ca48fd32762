package hosted

import (
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/domains/machines"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

func seedClusterDrivers(s *core.Server) {
	s.Install(kinds.ClusterDrivers.Named("oraclecontainerengine"), object{
		"spec":   object{"active": false, "builtIn": false, "url": "https://example.invalid/kontainer-engine-driver-oke"},
		"status": object{"displayName": "oraclecontainerengine", "conditions": []object{{"type": "Inactive", "status": "True"}}},
	})
}

func clusterDriverType() *core.NormanType {
	t := machines.DriverType("kontainerDriver", kinds.ClusterDrivers, "kd-", "status.displayName")
	t.Write = func(c *core.Call, in object, w *core.Write) error {
		for _, other := range c.Where(kinds.ClusterDrivers.All(), tree.Has("spec.url", tree.Str(in, "url"))) {
			if tree.NameOf(other) != w.Name {
				return core.Refuse(409, "Conflict", "Driver URL already in use: %s", tree.Str(in, "url"))
			}
		}
		return nil
	}
	return t
}

func clusterDriverController() core.Controller {
	return machines.DriverController("controller.cattle.io/mgmt-kontainer-driver-lifecycle", []string{"Inactive"}, func(_ *core.Server, o object) {
		tree.Set(o, "status.actualUrl", tree.Get(o, "spec.url"))
	})
}
