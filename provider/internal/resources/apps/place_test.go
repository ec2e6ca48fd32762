package apps_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

var monitoring = Props{"clusterId": "local", "repoName": "rancher-charts", "chartName": "rancher-monitoring"}

func TestRanchersChartGetsItsFixedPlace(t *testing.T) {
	for name, given := range map[string]Props{"nothing": {}, "the namespace": {"namespace": "cattle-monitoring-system"}} {
		t.Run(name, func(t *testing.T) {
			s := withHelm(t)
			inputs := monitoring.With(given)
			app := s.Create("AppV2", inputs)

			require.Equal(t, "local.cattle-monitoring-system/rancher-monitoring", app.ID)
			require.Equal(t, []string{"rancher-monitoring-crd", "rancher-monitoring"}, rancher.Pluck(helmRuns(s)[0].List("charts"), "releaseName"))
			require.Empty(t, s.Log.Warnings())
			app.MustBeClean(inputs)
			app.MustRefresh().MustBeClean(inputs)
			app.MustBeClean(inputs.With(Props{"name": "rancher-monitoring", "namespace": "cattle-monitoring-system"}))

			edited := inputs.With(Props{"values": "replicas: 2"})
			require.Equal(t, "rancher-monitoring", app.MustPreview(edited).Outputs.String("name"))
			require.Equal(t, 2, app.MustUp(edited).Out().Plain("revision"))
			require.NoError(t, app.Destroy())
		})
	}
}

func TestAGivenOrEarlierPlaceIsKept(t *testing.T) {
	s := withHelm(t)
	inputs := monitoring.With(Props{"name": "watch", "namespace": "ops"})
	app := s.Resource("AppV2", "watch")
	app.MustPreview(inputs)
	require.Contains(t, s.Log.Warnings(), `name: the chart rancher-monitoring asks for "rancher-monitoring"`)
	require.Contains(t, s.Log.Warnings(), `namespace: the chart rancher-monitoring asks for "cattle-monitoring-system"`)
	require.Equal(t, "local.ops/watch", app.MustUp(inputs).ID)
	app.MustBeClean(monitoring)

	generated := s.Create("AppV2", monitoring.With(Props{"namespace": "ops", "chartName": "demo"}))
	id := generated.ID
	require.Regexp(t, `-[0-9a-f]{7}$`, generated.In().String("name"))
	require.Equal(t, id, generated.MustUp(monitoring.With(Props{"namespace": "ops"})).ID)
}

func TestAChartThatNamesNoNamespaceNeedsOne(t *testing.T) {
	s := withHelm(t)
	_, err := s.Resource("AppV2", "shop").Preview(monitoring.With(Props{"chartName": "demo"}))
	require.EqualError(t, err, "namespace: is required, since the chart demo does not name one")
}

func TestANewClustersAgentAndIndexAreWaitedFor(t *testing.T) {
	t.Parallel()
	providertest.InFakeTime(t, sandbox.Options{}, func(s *providertest.Stack) {
		cluster, app := s.PendingCluster(), s.Resource("AppV2", "monitoring")
		s.Sandbox.Inject(sandbox.Fault{Path: "catalog.cattle.io", Times: -1, Status: http.StatusNotFound, Body: "404 page not found"})
		inputs := monitoring.With(Props{"clusterId": cluster})

		require.NoError(s.T, s.Meanwhile(func() error { return app.Up(inputs) }, "waiting for the agent", func() {
			time.Sleep(time.Minute)
			s.Sandbox.ClearFaults()
			s.Sandbox.Connect(cluster)
			s.Sandbox.Settle()
			s.Sandbox.SetIndexed(cluster, "rancher-charts", false)
			time.Sleep(3 * time.Minute)
			s.Sandbox.SetIndexed(cluster, "rancher-charts", true)
		}))
		require.Contains(s.T, s.Log.All(), `configmaps "" not found`)
		require.Equal(s.T, "rancher-monitoring", app.Out().String("name"))
	})
}

func TestEachCRDChartHasItsOwnNameAndKeepsItsValues(t *testing.T) {
	s := withHelm(t)
	upgradeOutside(s, "operator-crd", "older-name", Props{"keep": true, "global": Props{"region": "us"}})
	s.Create("AppV2", shop.With(Props{"chartName": "suite", "values": "global: {zone: a}"}))

	charts := helmRuns(s)[0].List("charts")
	require.Equal(t, []string{"older-name", "suite-types", "shop"}, rancher.Pluck(charts, "releaseName"))
	require.Equal(t, []string{"1.1.0", "1.0.0", "1.0.0"}, rancher.Pluck(charts, "version"))
	require.Equal(t, rancher.Object{"keep": true, "global": charts[2].Get("values", "global")}, charts[0].Map("values"))
}

func TestACRDChartInAnotherNamespaceStaysThere(t *testing.T) {
	s := withHelm(t)
	app := s.Create("AppV2", shop.With(Props{"chartName": "operator", "chartVersion": "1.0.0"}))
	app.MustUp(shop.With(Props{"chartName": "operator", "chartVersion": "1.1.0", "namespace": "other"}))

	require.Equal(t, []string{"operator"}, rancher.Pluck(helmRuns(s)[1].List("charts"), "chartName"))
	require.Equal(t, "The chart operator-crd stays at 1.0.0 in the namespace shop, though operator asks for 1.1.0. "+
		"To upgrade it, import local.shop/operator-crd as an AppV2.", s.Log.Warnings())
}
