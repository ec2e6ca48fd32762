package apps_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

const shopApp = "/k8s/clusters/local/apis/catalog.cattle.io/v1/namespaces/shop/apps/shop"

// losingThePod runs an operation whose pod goes while Helm is at work.
func losingThePod(s *providertest.Stack, operation func() error) error {
	s.Sandbox.HoldFinalizer("shop")
	defer s.Sandbox.ReleaseFinalizer("shop")
	return s.Meanwhile(operation, "running operation", func() { s.Sandbox.LoseHelmPod("shop") })
}

func dropRevision(s *providertest.Stack, revision string) {
	status, _ := s.Sandbox.Do(http.MethodDelete, "/k8s/clusters/local/api/v1/namespaces/shop/secrets/sh.helm.release.v1.shop.v"+revision, nil)
	require.Equal(s.T, http.StatusOK, status)
	s.Sandbox.Settle()
	require.False(s.T, s.Exists(shopApp))
}

func TestAReleaseOutlivesItsPendingRevision(t *testing.T) {
	edited := shop.With(Props{"values": "replicas: 2"})
	for name, goOn := range map[string]func(*providertest.Stack, *providertest.Resource){
		"up": func(s *providertest.Stack, app *providertest.Resource) {
			require.Equal(s.T, 2, app.MustUp(edited).Out().Plain("revision"))
		},
		"refresh and up with the old program": func(s *providertest.Stack, app *providertest.Resource) {
			require.Equal(s.T, "deployed", app.MustRefresh().Out().String("status"))
			app.MustUp(shop.With(Props{"labels": Props{"team": "web"}}))
			require.Equal(s.T, "web", s.Get(shopApp).String("metadata", "labels", "team"))
		},
		"destroy": func(s *providertest.Stack, app *providertest.Resource) {
			require.NoError(s.T, app.Destroy())
			require.False(s.T, s.Exists("/k8s/clusters/local/api/v1/namespaces/shop/secrets/sh.helm.release.v1.shop.v1"))
		},
	} {
		t.Run(name, func(t *testing.T) {
			providertest.InFakeTime(t, sandbox.Options{}, func(s *providertest.Stack) {
				app := s.Create("AppV2", shop)
				up := func() error { return app.Up(edited) }
				require.ErrorContains(s.T, losingThePod(s, up), "stuck in pending-upgrade")
				require.ErrorContains(s.T, up(), "kubectl delete secret --namespace shop sh.helm.release.v1.shop.v2")
				require.Len(s.T, helmRuns(s), 2, "Helm would only refuse")

				dropRevision(s, "2")
				goOn(s, app)
			})
		})
	}
}

func TestAStuckInstallCanBeDestroyedOrDropped(t *testing.T) {
	providertest.InFakeTime(t, sandbox.Options{}, func(s *providertest.Stack) {
		app := s.Resource("AppV2", "shop")
		up := func() error { return app.Up(shop) }
		require.ErrorContains(s.T, losingThePod(s, up), "stuck in pending-install")
		require.ErrorContains(s.T, losingThePod(s, app.Destroy), "lost its pod")
		require.NoError(s.T, app.Destroy())

		require.Error(s.T, losingThePod(s, up))
		dropRevision(s, "1")
		require.Empty(s.T, app.MustRefresh().ID)
	})
}

func TestAPodThatFindsNoNodeSaysWhyAndHoldsNothingUp(t *testing.T) {
	providertest.InFakeTime(t, sandbox.Options{}, func(s *providertest.Stack) {
		s.Sandbox.TaintNodes("dedicated")
		app := s.Resource("AppV2", "monitoring")
		fails := func() {
			err := app.Up(monitoring)
			require.ErrorContains(s.T, err, "set operationTolerations")
			require.ErrorContains(s.T, err, "untolerated taint {dedicated: }")
		}

		fails()
		require.NoError(s.T, app.Destroy())
		fails()
		require.Equal(s.T, "pending-install", app.MustRefresh().Out().String("status"))
		app.MustUp(monitoring.With(Props{"operationTolerations": []Props{{"key": "dedicated"}}}))
		require.NoError(s.T, app.Destroy())

		for _, pod := range s.Get("/k8s/clusters/local/api/v1/namespaces/cattle-system/pods").List("items") {
			require.Equal(s.T, "Succeeded", pod.String("status", "phase"), "none is left to start later")
		}
	})
}

func TestAPodThatGoesBeforeItStartsFailsTheRun(t *testing.T) {
	providertest.InFakeTime(t, sandbox.Options{}, func(s *providertest.Stack) {
		s.Sandbox.TaintNodes("dedicated")
		up := func() error { return s.Resource("AppV2", "shop").Up(shop) }
		require.ErrorContains(s.T, s.Meanwhile(up, "finds no node", func() { s.Sandbox.LoseHelmPod("shop") }), "lost its pod")
	})
}

func TestHelmGivesUpBeforeRancherDeletesItsPod(t *testing.T) {
	s := withHelm(t)
	app := s.Resource("AppV2", "shop")
	app.Timeout = 3 * time.Hour
	app.MustUp(shop)
	require.Equal(t, "50m0s", helmRuns(s)[0].String("timeout"))
}

func TestOptionsThatHelmCannotCombineAreRefused(t *testing.T) {
	s := withHelm(t)
	for want, options := range map[string]Props{
		"takeOwnership: cannot be set together with forceUpgrade": {"takeOwnership": true, "forceUpgrade": true},
		"serverSide: cannot be true together with forceUpgrade":   {"serverSide": true, "forceUpgrade": true},
		"serverSide: cannot be false together with takeOwnership": {"serverSide": false, "takeOwnership": true},
	} {
		_, err := s.Resource("AppV2", "shop").Preview(shop.With(options))
		require.EqualError(t, err, want)
	}
}
