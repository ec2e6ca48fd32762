package manifests_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
)

func TestAGeneratedNameFitsTheKind(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	for _, c := range []struct{ apiVersion, kind, logical, stem string }{
		{"v1", "ConfigMap", "appConfig", "appconfig"},
		{"v1", "ConfigMap", "app.config", `app\.config`},
		{"v1", "Namespace", "app.config", "app-config"},
		{"v1", "Service", "7up", "manifest-7up"},
		{"rbac.authorization.k8s.io/v1", "ClusterRole", "podReader", "podReader"},
		{"batch/v1", "CronJob", strings.Repeat("a", 50), "a{44}"},
	} {
		plan := s.Resource("Manifest", c.logical).MustPreview(providertest.Props{"clusterId": "local", "apiVersion": c.apiVersion, "kind": c.kind})
		require.Regexp(t, "^"+c.stem+"-[0-9a-f]{7}$", plan.Inputs.Get("name").AsString())
	}
}
