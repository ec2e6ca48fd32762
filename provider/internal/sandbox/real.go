package sandbox

import (
	"net/http"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/domains/apps"
)

// RealHelm carries out the chart actions of a real cluster.
type RealHelm = apps.RealHelm

// PassThrough puts a real Kubernetes API server and real Helm behind one downstream cluster, by its ID.
// The transport reaches that server as an administrator. Check [core.Controls.RealClusterErr] when done.
func (s *Server) PassThrough(cluster string, api http.RoundTripper, helm RealHelm) {
	s.core.Locked(func() {
		s.core.PassThrough(cluster, api)
		apps.UseRealHelm(s.core, cluster, helm)
	})
}
