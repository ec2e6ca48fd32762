//go:build real

package realtest

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestAnAppsObjectsFollowItsProgram(t *testing.T) {
	onEachHelm(t, func(t *testing.T, d downstream) {
		settings := d.inNamespace("configmaps/web")

		app := d.Create("AppV2", d.app("demo").With(Props{"chartVersion": "^1", "values": "replicas: 2\ngreeting: hi"}))
		require.Equal(t, object{"version": "1.1.0", "replicas": "2", "greeting": "hi"}, stored(t, settings)["data"])

		app.MustUp(d.app("demo").With(Props{"chartVersion": "2.0.0", "values": "replicas: 3"}))
		require.Equal(t, object{"version": "2.0.0", "replicas": "3", "greeting": "hello"}, stored(t, settings)["data"])

		require.NoError(t, app.Destroy())
		require.Nil(t, stored(t, settings))
		require.Empty(t, stored(t, d.inNamespace("secrets")).List("items"), "Helm's records")
	})
}

func TestAFailedReleaseGivesHelmsReasonAndIsMended(t *testing.T) {
	t.Parallel()
	for chart, reason := range map[string]string{"rejected": "a valid config key must consist of", "unrenderable": "set mended to true"} {
		t.Run(chart, func(t *testing.T) {
			onEachHelm(t, func(t *testing.T, d downstream) {
				app := d.Resource("AppV2", "web")
				broken, mended := d.app(chart).With(Props{"values": "mended: false"}), d.app(chart).With(Props{"values": "mended: true"})
				for _, step := range []string{"install", "upgrade"} {
					require.ErrorContains(t, app.Up(broken), reason, step)
					require.NotEqual(t, "same", app.MustRefresh().MustPreview(broken).Step, step)

					require.Equal(t, "deployed", app.MustUp(mended).Out().String("status"), step)
					app.MustRefresh().MustBeClean(mended)
					require.NotNil(t, stored(t, d.inNamespace("configmaps/web")), step)
				}
			})
		})
	}
}

func TestAReleaseThatNeverBecomesReadyCanBeDestroyed(t *testing.T) {
	onEachHelm(t, func(t *testing.T, d downstream) {
		app, workload := d.Resource("AppV2", "web"), "/apis/apps/v1/namespaces/"+d.namespace+"/deployments/web"
		app.Timeout = 5 * time.Second

		// Helm's timeout and the provider's are close, so either may be the one that is reported.
		require.Error(t, app.Up(d.app("slow")))
		d.Sandbox.Settle()
		app.Timeout = 0
		require.Equal(t, "failed", app.MustRefresh().Out().String("status"))
		require.NotNil(t, stored(t, workload))

		require.NoError(t, app.Destroy())
		require.Nil(t, stored(t, workload))
	})
}

// Each is a program that should work. Once it does, this test fails, and the entry becomes a story of its own.
func TestKnownFaultsOfApps(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]struct {
		helm    int
		story   func(d downstream) error
		refusal string
	}{
		"forceUpgrade": {4, func(d downstream) error {
			forced := d.app("demo").With(Props{"forceUpgrade": true})
			return d.Create("AppV2", forced).Up(forced.With(Props{"values": "replicas: 2"}))
		}, "cannot use server-side apply and force replace together"},
		"an upgrade after a hand edit": {4, func(d downstream) error {
			app := d.Create("AppV2", d.app("demo"))
			d.Edit(d.path(d.inNamespace("configmaps/web")), Props{"data": Props{"replicas": "7"}})
			return app.Up(d.app("demo").With(Props{"values": "replicas: 2"}))
		}, "conflict occurred while applying object"},
		"a schema that closes global": {3, func(d downstream) error {
			return d.Resource("AppV2", "web").Up(d.app("strict"))
		}, "not allowed"},
		"a CRD chart that is released in another namespace": {4, func(d downstream) error {
			operator := d.app("operator").With(Props{"values": "global: {group: " + d.namespace + "}"})
			return d.Create("AppV2", operator).Up(operator.With(Props{"namespace": d.Name("other")}))
		}, "invalid ownership metadata"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			require.ErrorContains(t, fault.story(realCluster(t, fault.helm)), fault.refusal)
		})
	}
}
