package policies_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

const (
	podSecurity = "PodSecurityAdmissionConfigurationTemplate"
	usesIt      = "defaultPodSecurityAdmissionConfigurationTemplateName"
)

func TestATemplateGoesRightAfterItsCluster(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	template := s.Create(podSecurity, Props{"name": s.Name("baseline"), "defaults": Props{"enforce": "baseline"}})
	path := "/v3/podsecurityadmissionconfigurationtemplates/" + template.ID
	s.Create("Cluster", Props{usesIt: template.ID})

	require.NoError(t, s.Destroy())
	assert.False(t, s.Exists(path))
}

func TestATemplateInUseStays(t *testing.T) {
	providertest.InFakeTime(t, sandbox.Options{}, func(s *Stack) {
		template := s.Create(podSecurity, Props{"name": "baseline", "defaults": Props{"enforce": "baseline"}})
		cluster := s.Create("Cluster", Props{usesIt: template.ID})

		require.ErrorContains(s.T, template.Destroy(), "is being used by")
		require.NotEmpty(s.T, template.MustRefresh().ID)

		require.NoError(s.T, s.Meanwhile(template.Destroy, "is being used by", func() { cluster.MustUp(Props{}) }))
	})
}

func TestATemplateDropsALevelAndItsExemptions(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	strict := Props{"name": s.Name("strict"), "defaults": Props{"enforce": "restricted", "warn": "restricted"}}
	exempting := func(namespaces ...string) Props {
		return strict.With(Props{"exemptions": Props{"namespaces": namespaces}})
	}
	template := s.Create(podSecurity, exempting("kube-system", "cattle-system"))
	template.MustBeClean(exempting("cattle-system", "kube-system"))

	template.MustUp(strict.With(Props{"defaults": Props{"enforce": "restricted"}}))

	stored := s.Get("/v3/podsecurityadmissionconfigurationtemplates/" + template.ID).Map("configuration")
	assert.Equal(t, "restricted", stored.String("defaults", "enforce"))
	assert.Equal(t, "privileged", stored.String("defaults", "warn"))
	assert.Empty(t, stored.Strings("exemptions", "namespaces"))
}

func TestAClusterHasOneProxyConfig(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	cluster := s.Create("Cluster", Props{})
	inputs := Props{"clusterId": cluster.ID, "enabled": false}
	config := s.Create("ClusterProxyConfigV2", inputs)

	stored := s.Get("/k8s/clusters/local/apis/management.cattle.io/v3/namespaces/" + cluster.ID + "/clusterproxyconfigs/clusterproxyconfig")
	assert.Equal(t, false, stored["enabled"], "an explicit false is sent")
	assert.Equal(t, cluster.ID+"/clusterproxyconfig", config.ID)
	require.ErrorContains(t, s.Resource("ClusterProxyConfigV2", "second").Up(inputs), "only be one clusterproxyconfig")
}
