package apps_test

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

var shop = Props{"clusterId": "local", "namespace": "shop", "name": "shop", "repoName": "rancher-charts", "chartName": "demo"}

// withHelm returns a stack on the sandbox, since Helm needs a node to run on.
func withHelm(t *testing.T) *providertest.Stack {
	t.Helper()
	t.Parallel()
	return providertest.OnSandbox(t, sandbox.Options{})
}

// helmRuns returns the bodies of the install and upgrade actions so far.
func helmRuns(s *providertest.Stack) (runs []rancher.Object) {
	for _, request := range s.Sandbox.Writes() {
		if strings.HasSuffix(request.Path, "action=install") || strings.HasSuffix(request.Path, "action=upgrade") {
			var body rancher.Object
			require.NoError(s.T, json.Unmarshal([]byte(request.Body), &body))
			runs = append(runs, body)
		}
	}
	return runs
}

func TestValuesMergeDeeplyAndTheProgramsWin(t *testing.T) {
	s := withHelm(t)
	inputs := shop.With(Props{"values": "global:\n  region: eu\n  cattle: {systemDefaultRegistry: ours}\nsidecar: null\n"})

	app := s.Create("AppV2", inputs)

	require.Equal(t, rancher.Object{"sidecar": nil, "global": map[string]any{
		"region": "eu", "systemDefaultRegistry": "",
		"cattle": map[string]any{"clusterId": "local", "clusterName": "local", "systemDefaultRegistry": "ours"},
	}}, helmRuns(s)[0].List("charts")[0].Map("values"))
	app.MustRefresh().MustBeClean(inputs)
	app.MustBeClean(shop.With(Props{"values": "# reordered\r\n{\"sidecar\": null, \"global\": {\"cattle\": {\"systemDefaultRegistry\": 'ours'}, \"region\": eu}}\r\n"}))
}

func TestValuesAsAnObjectDiffByKey(t *testing.T) {
	s := withHelm(t)
	app := s.Create("AppV2", shop.With(Props{"values": "image: {tag: one, pull: Always}\nreplicas: 2"}))
	object := func(image Props) Props { return shop.With(Props{"valuesObject": Props{"image": image, "replicas": 2}}) }

	app.MustUp(object(Props{"tag": "one", "pull": "Always"}))
	require.Len(t, helmRuns(s), 1, "the other spelling runs nothing")

	edited := object(Props{"tag": "two"})
	require.Equal(t, []string{"valuesObject.image.pull", "valuesObject.image.tag"}, app.MustPreview(edited).Paths())
	require.Equal(t, []string{"valuesObject.image.tag"}, app.MustPreview(object(Props{"tag": providertest.Unknown, "pull": "Always"})).Paths())
	app.MustUp(edited).MustRefresh().MustBeClean(edited)
	require.Equal(t, rancher.Object{"tag": "two"}, helmRuns(s)[1].List("charts")[0].Map("values", "image"))
}

func TestSecretValuesStaySecret(t *testing.T) {
	for name, inputs := range map[string]Props{
		"values":       {"values": providertest.Secret("password: made-up-password")},
		"valuesObject": {"valuesObject": Props{"password": providertest.Secret("made-up-password")}},
	} {
		t.Run(name, func(t *testing.T) {
			s := withHelm(t)
			app := s.Resource("AppV2", "shop")
			s.Sandbox.FailHelm("shop", "made-up-password is too weak")
			require.ErrorContains(t, app.Up(shop.With(inputs)), "[secret] is too weak")

			s.Sandbox.FailHelm("shop", "")
			for _, out := range []providertest.Values{app.MustUp(shop.With(inputs)).Out(), app.MustRefresh().Out()} {
				require.True(t, out.At(name).HasSecrets())
				require.True(t, out.At("deploymentValues").Secret())
			}
		})
	}
}

func TestTheCRDChartComesFirstWithTheSameRegistry(t *testing.T) {
	for want, place := range map[string]struct{ cluster, app string }{
		"global.example.com":   {},
		"cluster.example.com":  {cluster: "cluster.example.com"},
		"explicit.example.com": {cluster: "cluster.example.com", app: "explicit.example.com"},
	} {
		t.Run(want, func(t *testing.T) {
			s := withHelm(t)
			s.Edit("/v3/settings/system-default-registry", Props{"value": "global.example.com"})
			s.Edit("/k8s/clusters/local/apis/management.cattle.io/v3/clusters/local", Props{"spec": Props{"importedConfig": Props{"privateRegistryURL": place.cluster}}})
			inputs := shop.With(Props{"chartName": "operator", "chartVersion": "1.0.0"})
			if place.app != "" {
				inputs["systemDefaultRegistry"] = place.app
			}

			s.Create("AppV2", inputs).MustRefresh().MustBeClean(inputs)

			charts := helmRuns(s)[0].List("charts")
			require.Equal(t, []string{"operator-crd", "operator"}, rancher.Pluck(charts, "chartName"))
			require.Equal(t, []string{"1.0.0", "1.0.0"}, rancher.Pluck(charts, "version"))
			require.Equal(t, []string{want, want}, rancher.Pluck(charts, "values", "global", "cattle", "systemDefaultRegistry"))
		})
	}
}

func TestAnAppComesBackBesideTheCRDChartThatItLeft(t *testing.T) {
	s := withHelm(t)
	const apps = "/k8s/clusters/local/apis/catalog.cattle.io/v1/namespaces/shop/apps/"
	inputs := shop.With(Props{"chartName": "operator"})
	require.NoError(t, s.Create("AppV2", inputs).Destroy())
	require.False(t, s.Exists(apps+"shop"))
	require.True(t, s.Exists(apps+"operator-crd"))

	require.Equal(t, "deployed", s.Create("AppV2", inputs).Out().String("status"))
}

func TestAFailedHelmRunGivesItsReasonAndIsTriedAgain(t *testing.T) {
	s := withHelm(t)
	app := s.Resource("AppV2", "shop")
	for _, inputs := range []Props{shop, shop.With(Props{"values": "replicas: 3"})} {
		s.Sandbox.FailHelm("shop", "no room for the pods")
		require.ErrorContains(t, app.Up(inputs), "no room for the pods")
		require.Equal(t, "update", app.MustRefresh().MustPreview(inputs).Step)

		s.Sandbox.FailHelm("shop", "")
		require.Equal(t, "deployed", app.MustUp(inputs).Out().String("status"))
		app.MustBeClean(inputs)
	}
}

func TestAVersionThatIsNotIndexedYetIsWaitedFor(t *testing.T) {
	s := withHelm(t)
	s.Sandbox.Inject(sandbox.Fault{
		Path: "link=info", Times: 2, Status: http.StatusInternalServerError,
		Body: `{"type": "error", "code": "ServerError", "message": "no chart version found for demo-2.0.0"}`,
	})
	s.Create("AppV2", shop.With(Props{"chartVersion": "2.0.0"}))
	require.Contains(t, s.Log.All(), "no chart version found")
}

func TestAnAppKeepsItsVersionUntilTheProgramWantsAnother(t *testing.T) {
	s := withHelm(t)
	app := s.Create("AppV2", shop.With(Props{"chartVersion": "1.0.0"}))
	for _, edit := range []Props{{"values": "replicas: 2"}, {"values": "replicas: 3", "chartVersion": "^1"}, {"chartVersion": "^2"}} {
		app.MustUp(shop.With(edit)).MustRefresh().MustBeClean(shop.With(edit))
	}
	var versions []string
	for _, run := range helmRuns(s) {
		versions = append(versions, run.List("charts")[0].String("version"))
	}
	require.Equal(t, []string{"1.0.0", "1.0.0", "1.0.0", "2.0.0"}, versions)
}

func TestAnInstallIsNeverRepeatedBlindly(t *testing.T) {
	s := withHelm(t)
	s.Sandbox.Inject(sandbox.Fault{Path: "action=install", Kind: sandbox.DropAfter})
	require.Equal(t, 1, s.Create("AppV2", shop).Out().Plain("revision"))
	require.Len(t, helmRuns(s), 1)
}

func TestAnInstallThatTimedOutIsJoinedByTheNextRun(t *testing.T) {
	t.Parallel()
	providertest.InFakeTime(t, sandbox.Options{}, func(s *providertest.Stack) {
		app := s.Resource("AppV2", "shop")
		s.Sandbox.HoldFinalizer("shop")
		require.ErrorContains(s.T, app.Up(shop), "timed out")
		require.Equal(s.T, "pending-install", app.MustRefresh().Out().String("status"), "Helm is at work, though the release does not show yet")

		require.NoError(s.T, s.Meanwhile(func() error { return app.Up(shop) }, "the earlier operation", func() { s.Sandbox.ReleaseFinalizer("shop") }))
		require.Len(s.T, helmRuns(s), 1)
	})
}

func TestAVersionThatNeverComesIsWaitedForOnlyBriefly(t *testing.T) {
	t.Parallel()
	providertest.InFakeTime(t, sandbox.Options{}, func(s *providertest.Stack) {
		repo := s.Create("CatalogV2", Props{"clusterId": "local", "name": "charts", "url": "https://charts.example.com"})
		err := s.Resource("AppV2", "shop").Up(shop.With(Props{"repoName": repo.Out().String("name"), "chartVersion": "2.0.1"}))
		require.EqualError(s.T, err, `chartVersion: the chart demo has no version "2.0.1" (the newest is 2.0.0); did you mean "2.0.0"?`)
		require.Contains(s.T, s.Log.All(), "no chart version found")
	})
}

func TestSomebodyElsesReleaseIsLeftAlone(t *testing.T) {
	s := withHelm(t)
	s.Create("AppV2", shop)
	twin := s.Resource("AppV2", "twin")
	require.ErrorContains(t, twin.Up(shop), "pulumi import rancher2:index/appV2:AppV2 shop local.shop/shop")
	require.Empty(t, twin.ID)
}

func TestAnAppsNamespaceFollowsItsProject(t *testing.T) {
	s := withHelm(t)
	app, pods := s.Resource("AppV2", "shop"), Props{"pods": "9"}
	for _, project := range []Props{nil, {"resourceQuota": Props{"projectLimit": pods, "namespaceDefaultLimit": pods}}} {
		id := s.Create("Project", project.With(Props{"clusterId": "local"})).ID
		app.MustUp(shop.With(Props{"projectId": id}))
		require.Equal(t, id, s.Get("/v3/clusters/local/namespaces/shop").String("projectId"))
	}
}

func TestAnAppWaitsForItsCluster(t *testing.T) {
	s := withHelm(t)
	cluster, app := s.PendingCluster(), s.Resource("AppV2", "shop")
	for _, values := range []string{"while: provisioned", "while: updated"} {
		up := func() error { return app.Up(shop.With(Props{"clusterId": cluster, "values": values})) }
		require.NoError(t, s.Meanwhile(up, "is unavailable", func() { s.Sandbox.Connect(cluster) }), values)
		s.Sandbox.Disconnect(cluster)
	}
	require.Equal(t, 2, app.Out().Plain("revision"))
}
