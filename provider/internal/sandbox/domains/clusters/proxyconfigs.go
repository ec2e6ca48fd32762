package clusters

import (
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
)

// admitProxyConfig allows a cluster one proxy config.
func admitProxyConfig(s *core.Server, w *core.Write) error {
	if w.Obj["enabled"] == nil {
		return core.Invalid(w.Ref, "enabled", "Required value")
	}
	if w.Old == nil && len(s.List(kinds.ProxyConfigs.At(w.Namespace, ""))) > 0 {
		f := core.Denied(kinds.ProxyConfigs, "there may only be one clusterproxyconfig object defined per cluster")
		f.Status, f.Code = 409, "Conflict"
		return f
	}
	return nil
}
