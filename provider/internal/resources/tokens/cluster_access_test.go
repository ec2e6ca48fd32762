package tokens_test

import (
	"context"
	"encoding/base64"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

// kubeconfig is a file with its contexts resolved, as kubectl resolves them.
type kubeconfig struct {
	Current  string
	Contexts map[string]connection
}

type connection struct{ Server, Authority, Token string }

func parse(s *Stack, text string) kubeconfig {
	var file rancher.Object
	require.NoError(s.T, yaml.Unmarshal([]byte(text), &file))
	named := func(kind string) map[string]rancher.Object {
		byName := map[string]rancher.Object{}
		for _, item := range file.List(kind + "s") {
			byName[item.String("name")] = item.Map(kind)
		}
		return byName
	}
	config := kubeconfig{file.String("current-context"), map[string]connection{}}
	for name, context := range named("context") {
		cluster := named("cluster")[context.String("cluster")]
		authority, err := base64.StdEncoding.DecodeString(cluster.String("certificate-authority-data"))
		require.NoError(s.T, err)
		config.Contexts[name] = connection{cluster.String("server"), string(authority), named("user")[context.String("user")].String("token")}
	}
	return config
}

func kubeconfigOf(s *Stack, r *Resource) kubeconfig { return parse(s, r.Out().String("kubeConfig")) }

func idOf(token string) string { return strings.Split(token, ":")[0] }

func TestAClusterKeepsOneTokenAndRevokesIt(t *testing.T) {
	s := anywhere(t)
	name := s.Name("edge")
	cluster := s.Create("ClusterV2", custom(s, nil))
	text, config := cluster.Out().String("kubeConfig"), kubeconfigOf(s, cluster)
	require.Equal(t, s.Admin.URL()+"/k8s/clusters/"+cluster.Out().String("clusterV1Id"), config.Contexts[config.Current].Server)

	cluster.MustRefresh().MustUp(custom(s, Props{"labels.tier": "gold"})).MustRefresh()
	_, err := s.Import("ClusterV2", cluster.ID)
	require.NoError(t, err)
	require.Equal(t, text, cluster.Out().String("kubeConfig"))
	require.Equal(t, []string{idOf(config.Contexts[name].Token)}, tokensFor(s, name))

	require.NoError(t, cluster.Destroy())
	require.Empty(t, tokensFor(s, name))
}

func TestAnExpiredOrRevokedTokenIsRenewedByTheNextUp(t *testing.T) {
	for name, end := range map[string]func(s *Stack, id string){
		"expired": func(s *Stack, _ string) { s.Sandbox.Advance(31 * 24 * time.Hour) },
		"revoked": func(s *Stack, id string) { s.Sandbox.Do("DELETE", "/v3/tokens/"+id, nil) },
	} {
		t.Run(name, func(t *testing.T) {
			s := onSandbox(t)
			cluster := s.Create("ClusterV2", custom(s, nil))
			old := tokensFor(s, "edge")
			end(s, old[0])

			s.Sandbox.ResetRequests()
			plan := cluster.MustRefresh().MustPreview(custom(s, nil))
			require.Equal(t, "update", plan.Step)
			require.True(t, plan.Outputs.At("kubeConfig").IsComputed())
			require.Empty(t, s.Changes(), "neither a refresh nor a preview makes a token")

			token := kubeconfigOf(s, cluster.MustUp(custom(s, nil))).Contexts["edge"].Token
			require.NotEqual(t, old[0], idOf(token))
			require.Equal(t, []string{idOf(token)}, tokensFor(s, "edge"))
			mustStayClean(s, cluster, custom(s, nil))
		})
	}
}

func TestTheFirstKubeconfigHasTheAuthorizedEndpoint(t *testing.T) {
	s := anywhere(t)
	cluster := s.Create("ClusterV2", custom(s, Props{"localAuthEndpoint": Props{"enabled": true, "fqdn": "kube.example.com:6443", "caCerts": authority}}))
	direct := kubeconfigOf(s, cluster).Contexts[s.Name("edge")+"-fqdn"]
	require.Equal(t, "https://kube.example.com:6443", direct.Server)
	require.Equal(t, authority, direct.Authority)
	require.Equal(t, cluster.Out().String("clusterV1Id"), s.Get("/v3/tokens/"+idOf(direct.Token)).String("clusterId"),
		"Rancher copies only a cluster's own tokens to its endpoint")
}

func TestTheKubeconfigFollowsTheEndpointAndTheCA(t *testing.T) {
	s := onSandbox(t)
	cluster := s.Create("ClusterV2", withPools(s, nil))
	direct := withPools(s, Props{"localAuthEndpoint.enabled": true})
	require.True(t, cluster.MustPreview(direct).Outputs.At("kubeConfig").IsComputed())
	config := kubeconfigOf(s, cluster.MustUp(direct))
	require.Len(t, config.Contexts, 4, "Rancher, and each control-plane node")
	require.Regexp(t, `^https://192\.0\.2\.\d+:6443$`, config.Contexts["edge-servers-1"].Server)
	require.Len(t, tokensFor(s, "edge"), 1)

	s.Edit("/k8s/clusters/local/apis/management.cattle.io/v3/settings/cacerts", Props{"value": authority})
	s.Configure(nil)
	followed := kubeconfigOf(s, cluster.MustRefresh()).Contexts["edge"]
	require.Equal(t, authority, followed.Authority)
	require.Equal(t, config.Contexts["edge"].Token, followed.Token)
}

func TestALookupMakesATokenOnlyWhenAsked(t *testing.T) {
	s := anywhere(t)
	name := s.Name("edge")
	cluster := s.Create("ClusterV2", custom(s, nil))
	own, err := s.Admin.Token(t.Context())
	require.NoError(t, err)
	for _, args := range []Props{{"name": name}, {"name": name, "generateKubeConfig": false}} {
		found := s.MustInvoke("getClusterV2", args)
		require.Equal(t, own, parse(s, found.String("kubeConfig")).Contexts[name].Token)
		require.True(t, found.At("kubeConfig").Secret())
		require.Equal(t, cluster.Out().String("clusterRegistrationToken.token"), found.String("clusterRegistrationToken.token"))
	}
	require.Len(t, tokensFor(s, name), 1)

	minted := parse(s, s.MustInvoke("getClusterV2", Props{"name": name, "generateKubeConfig": true}).String("kubeConfig"))
	require.Len(t, tokensFor(s, name), 2)
	_, err = s.Admin.Delete(t.Context(), "/v3/tokens/"+idOf(minted.Contexts[name].Token))
	require.NoError(t, err)
}

func TestDestroyingAnImportLeavesTheProvidersTokenAlone(t *testing.T) {
	s := onSandbox(t)
	id := s.Create("ClusterV2", custom(s, nil)).ID
	imported, err := s.Import("ClusterV2", id)
	require.NoError(t, err)
	own := s.Sandbox.Token
	require.Equal(t, own, kubeconfigOf(s, imported).Contexts["edge"].Token)

	s.Configure(Props{"tokenKey": s.Create("Token", nil).Out().String("token")})
	require.NoError(t, imported.Destroy())
	require.False(t, s.Get("/v3/tokens/"+idOf(own)).Bool("expired"))
}

func TestALostReplyLeavesNoSecondToken(t *testing.T) {
	s := onSandbox(t)
	s.Sandbox.Inject(sandbox.Fault{Method: "POST", Path: "/v3/tokens", Kind: sandbox.DropAfter})
	token := kubeconfigOf(s, s.Create("ClusterV2", custom(s, nil))).Contexts["edge"].Token
	require.Equal(t, []string{idOf(token)}, tokensFor(s, "edge"))
}

func TestARefreshAfterAnInterruptedDeleteNamesTheTokenThatIsLeft(t *testing.T) {
	for _, isLeft := range []bool{true, false} {
		s := providertest.OnSandbox(t, sandbox.Options{})
		cluster := s.Create("ClusterV2", custom(s, nil))
		id := tokensFor(s, "edge")[0]
		ctx, interrupt := context.WithCancel(t.Context())
		s.Context = ctx
		s.Sandbox.Inject(sandbox.Fault{Method: "DELETE", Path: "clusters/edge", Kind: sandbox.After, Do: interrupt})
		require.Error(t, cluster.Destroy())
		s.Context = t.Context()
		s.Sandbox.Settle()
		if !isLeft {
			s.Sandbox.Do("DELETE", "/v3/tokens/"+id, nil)
		}
		require.Empty(t, cluster.MustRefresh().ID)
		require.Equal(t, isLeft, strings.Contains(s.Log.Warnings(), "the token "+id))
	}
}

func TestAClusterThatIsPassedOnLeavesOnlyTheNewOwnersToken(t *testing.T) {
	s := onSandbox(t)
	old := s.Create("ClusterV2", custom(s, nil))
	s.Configure(Props{"adoptExisting": true})
	renamed := s.Resource("ClusterV2", "renamed").MustUp(custom(s, nil))
	require.NoError(t, old.Destroy())
	require.Equal(t, []string{idOf(kubeconfigOf(s, renamed).Contexts["edge"].Token)}, tokensFor(s, "edge"))
}

func TestTheClustersOwnCAIsAnOutputAndOnRequestInTheDirectContext(t *testing.T) {
	s := onSandbox(t)
	inputs := withPools(s, Props{"localAuthEndpoint": Props{"enabled": true, "fqdn": "kube.example.com:6443"}})
	cluster := s.Create("ClusterV2", inputs)
	require.Equal(t, base64.StdEncoding.EncodeToString([]byte(s.Sandbox.CACert)), cluster.Out().String("caCert"))
	require.Empty(t, kubeconfigOf(s, cluster).Contexts["edge-fqdn"].Authority, "a public certificate stays trusted")

	trusting := inputs.With(Props{"trustClusterCa": true})
	require.True(t, cluster.MustPreview(trusting).Outputs.At("kubeConfig").IsComputed())
	require.Equal(t, strings.TrimSpace(s.Sandbox.CACert), strings.TrimSpace(kubeconfigOf(s, cluster.MustUp(trusting)).Contexts["edge-fqdn"].Authority))

	s.Edit("/k8s/clusters/local/apis/management.cattle.io/v3/clusters/"+cluster.Out().String("clusterV1Id"),
		Props{"status": Props{"caCert": base64.StdEncoding.EncodeToString([]byte(authority))}})
	require.Equal(t, authority, kubeconfigOf(s, cluster.MustRefresh()).Contexts["edge-fqdn"].Authority, "after a rotation")
	cluster.MustBeClean(trusting)
}
