package apps_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// upgradeOutside deploys a release in the namespace shop, as Rancher's UI does.
func upgradeOutside(s *providertest.Stack, chart, release string, values Props) {
	status, answer := s.Sandbox.Do(http.MethodPost, "/v1/catalog.cattle.io.clusterrepos/rancher-charts?action=upgrade", Props{
		"namespace": "shop", "charts": []Props{{"chartName": chart, "releaseName": release, "values": values}},
	})
	require.Equal(s.T, http.StatusCreated, status, answer)
	s.Sandbox.Settle()
}

func lastCattleValues(s *providertest.Stack) rancher.Object {
	runs := helmRuns(s)
	return runs[len(runs)-1].List("charts")[0].Map("values", "global", "cattle")
}

func TestValuesFromAnotherClusterGetThisOnesIdentity(t *testing.T) {
	s := withHelm(t)
	s.Edit("/v3/settings/server-url", Props{"value": "https://rancher.example.com"})
	_, system, _ := strings.Cut(s.MustInvoke("getProject", Props{"clusterId": "local", "name": "System"}).String("id"), ":")
	inputs := shop.With(Props{
		"values": "global: {cattle: {clusterId: c-m-other123, clusterName: other, url: 'https://other.example.com', systemProjectId: p-other}}",
	})

	app := s.Create("AppV2", inputs)

	require.Equal(t, rancher.Object{
		"clusterId": "local", "clusterName": "local", "url": "https://rancher.example.com", "systemProjectId": system, "systemDefaultRegistry": "",
	}, lastCattleValues(s))
	for _, key := range []string{"clusterId", "clusterName", "url", "systemProjectId"} {
		require.Contains(t, s.Log.Warnings(), "global.cattle."+key+" is not that of this cluster")
	}
	app.MustRefresh().MustBeClean(inputs)

	s.Log.Reset()
	app.MustUp(shop.With(Props{"values": "global: {cattle: {clusterId: local}}"}))
	require.Empty(t, s.Log.Warnings())
	require.NotContains(t, lastCattleValues(s), "url", "what the program drops goes")
}

func TestWhatTheUIAddsIsNoDriftAndStays(t *testing.T) {
	s := withHelm(t)
	inputs := shop.With(Props{"values": "replicas: 2"})
	app := s.Create("AppV2", inputs)
	added := rancher.Object{
		"clusterId": "local", "clusterName": "local", "systemDefaultRegistry": "", "url": "https://rancher.example.com", "systemProjectId": "p-abcde",
		"rkePathPrefix": "", "rkeWindowsPathPrefix": "", "windows": map[string]any{"enabled": true},
	}
	upgradeOutside(s, "demo", "shop", Props{"replicas": 2, "global": Props{"cattle": added}})

	app.MustRefresh().MustBeClean(inputs)
	app.MustUp(shop.With(Props{"values": "replicas: 3"}))
	require.Equal(t, added, lastCattleValues(s))

	app.MustUp(shop.With(Props{"values": "{replicas: 3, global: {cattle: {windows: {enabled: true}}}}"})).MustUp(shop.With(Props{"values": "replicas: 3"}))
	require.NotContains(t, lastCattleValues(s), "windows")
}

func TestValuesThatTheProgramDoesNotDeclareAreSecret(t *testing.T) {
	s := withHelm(t)
	app := s.Create("AppV2", shop)
	require.False(t, app.Out().At("deploymentValues").Secret())
	upgradeOutside(s, "demo", "shop", Props{"password": "made-up-password"})

	imported, err := s.Import("AppV2", app.ID)
	require.NoError(t, err)
	require.True(t, imported.In().At("values").Secret())
	for _, out := range []providertest.Values{imported.Out(), imported.MustRefresh().Out(), app.MustRefresh().Out()} {
		require.Contains(t, out.String("values"), "made-up-password")
		require.True(t, out.At("values").Secret())
		require.True(t, out.At("deploymentValues").Secret())
	}

	s.Sandbox.FailHelm("shop", "made-up-password is too weak")
	require.ErrorContains(t, app.Up(shop.With(Props{"chartVersion": "1.0.0"})), "[secret] is too weak")
}
