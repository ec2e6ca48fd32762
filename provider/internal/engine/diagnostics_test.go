package engine_test

import (
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest/stories"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

func TestTheRequestLogHasALineForEachRequestAndNoCredential(t *testing.T) {
	file := t.TempDir() + "/requests.log"
	t.Setenv("RANCHER_LOG", file)
	s := providertest.OnSandbox(t, sandbox.Options{})
	s.Sandbox.Inject(sandbox.Fault{Method: http.MethodPost, Status: http.StatusTooManyRequests, Times: 2})

	secret := s.Create("SecretV2", providertest.Props{"clusterId": "local", "name": "login", "data": providertest.Props{"a": "made-up-password"}})
	require.NoError(t, secret.Destroy())
	_, err := s.Import("SecretV2", "local.default/login")
	require.Error(t, err)

	text, err := os.ReadFile(file)
	require.NoError(t, err)
	const path = "/k8s/clusters/local/api/v1/namespaces/default/secrets"
	require.Regexp(t, `(?m)^time=\S+ resource=SecretV2::secretv2 method=POST path=`+path+` status=201 duration=\S+ retries=2$`, string(text))
	require.Regexp(t, `resource=SecretV2::imported method=GET path=`+path+`/login status=404 duration=\S+ retries=0`, string(text))
	require.Equal(t, len(s.Sandbox.Requests())-2, strings.Count(string(text), "\n"))
	require.NotContains(t, string(text), "made-up-password")
	require.NotContains(t, string(text), strings.Split(s.Sandbox.Token, ":")[1])
}

func TestASlowRequestShowsInTheStatus(t *testing.T) {
	for latency, shows := range map[time.Duration]bool{4 * time.Second: false, 6 * time.Second: true} {
		providertest.InFakeTime(t, sandbox.Options{Latency: latency}, func(s *providertest.Stack) {
			s.Create("ConfigMapV2", settings())

			require.Equal(s.T, shows, strings.Contains(s.Log.All(), "Rancher has not answered POST /k8s/clusters/local/api/v1/namespaces/default/configmaps for 5s"))
		})
	}
}

func TestStrictRefusesAMistakeAndNotANotice(t *testing.T) {
	s := providertest.OnSandbox(t, sandbox.Options{})
	binding := providertest.Props{"globalRoleId": "admn", "userId": "u-abcde"}
	s.Resource("GlobalRoleBinding", "lenient").MustPreview(binding)
	t.Setenv("RANCHER_STRICT", "true")
	s.Configure(nil)

	_, err := s.Resource("GlobalRoleBinding", "strict").Preview(binding)
	require.ErrorContains(t, err, `globalRoleId: Rancher has no global role with the ID "admn"`)

	s.Resource("CloudCredential", "notice").MustPreview(providertest.Props{"openstackCredentialConfig": providertest.Props{"password": "made-up"}})
	require.Contains(t, s.Log.Warnings(), "creating this credential activates it")
}

func TestARefreshNamesWhatOthersHaveSetWhenAsked(t *testing.T) {
	s := providertest.OnSandbox(t, sandbox.Options{})
	cluster := s.Create("ClusterV2", stories.Custom(s, nil))
	stories.Settle(s, cluster)
	s.Edit(stories.PathOf(cluster), providertest.Props{"spec": providertest.Props{"rkeConfig": providertest.Props{"etcd": providertest.Props{"disableSnapshots": true}}}})
	cluster.MustRefresh()
	require.Empty(t, s.Log.Warnings())

	s.Configure(providertest.Props{"reportUndeclared": true})
	cluster.MustRefresh().MustBeClean(stories.Custom(s, nil))

	require.Regexp(t, `not declared in the program: rkeConfig.etcd.disableSnapshots\s*$`, s.Log.Warnings())
}
