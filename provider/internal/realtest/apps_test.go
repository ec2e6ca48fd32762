//go:build real

package realtest

import (
	"fmt"
	"net/http"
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

func TestAForcedUpgradeWorks(t *testing.T) {
	onEachHelm(t, func(t *testing.T, d downstream) {
		app := d.Create("AppV2", d.app("demo"))
		app.MustUp(d.app("demo").With(Props{"forceUpgrade": true, "values": "replicas: 2"}))
		require.Equal(t, "2", stored(t, d.inNamespace("configmaps/web")).String("data", "replicas"))
	})
}

func TestAnUpgradeAfterAHandEditWorksOrSaysHow(t *testing.T) {
	t.Parallel()
	for option, value := range map[string]bool{"serverSide": false, "takeOwnership": true} {
		t.Run(option, func(t *testing.T) {
			onEachHelm(t, func(t *testing.T, d downstream) {
				app, settings, edited := d.Create("AppV2", d.app("demo")), d.inNamespace("configmaps/web"), d.app("demo").With(Props{"values": "replicas: 2"})
				d.Edit(d.path(settings), Props{"data": Props{"replicas": "7"}})

				if d.helm == 4 {
					err := app.Up(edited)
					require.ErrorContains(t, err, ".data.replicas")
					require.ErrorContains(t, err, fmt.Sprintf("`%s: %v`", option, value))
				}
				if d.helm == 4 || option == "takeOwnership" {
					edited[option] = value
				}
				app.MustUp(edited).MustRefresh().MustBeClean(edited)
				require.Equal(t, "2", stored(t, settings).String("data", "replicas"))
			})
		})
	}
}

func TestAChartWhoseSchemaIsClosedGetsOnlyItsOwnValues(t *testing.T) {
	onEachHelm(t, func(t *testing.T, d downstream) {
		app := d.Resource("AppV2", "web")
		require.ErrorContains(t, app.Up(d.app("strict").With(Props{"systemDefaultRegistry": "registry.example.com"})), "systemDefaultRegistry: the chart's schema")

		for i, step := range []struct{ values, replicas string }{{"replicas: 2", "2"}, {"{}", "1"}} {
			d.Sandbox.ResetRequests()
			inputs := d.app("strict").With(Props{"values": step.values})
			app.MustUp(inputs).MustRefresh().MustBeClean(inputs)
			require.Equal(t, step.replicas, stored(t, d.inNamespace("configmaps/web")).String("data", "replicas"))
			require.Len(t, d.Sandbox.Writes(), 2-i, "only the first run has to find out")
		}
		require.ErrorContains(t, app.Up(d.app("strict").With(Props{"values": "replica: 2"})), "'replica' not allowed")
	})
}

func TestAnAppMovesAwayFromItsCRDChart(t *testing.T) {
	onEachHelm(t, func(t *testing.T, d downstream) {
		operator, other := d.app("operator").With(Props{"values": "global: {group: " + d.namespace + "}"}), d.Name("other")
		gadget := func(namespace string) object {
			return stored(t, "/apis/"+d.namespace+".example.com/v1/namespaces/"+namespace+"/gadgets/web")
		}

		d.Create("AppV2", operator).MustUp(operator.With(Props{"namespace": other}))

		require.Nil(t, gadget(d.namespace))
		require.NotNil(t, gadget(other))
	})
}

func TestAProjectMemberManagesAnApp(t *testing.T) {
	onEachHelm(t, func(t *testing.T, d downstream) {
		d = d.asProjectMember()
		inputs, settings := d.app("demo").With(Props{"values": "replicas: 2"}), d.inNamespace("configmaps/web")

		app := d.Create("AppV2", d.app("demo")).MustUp(inputs)
		app.MustRefresh().MustBeClean(inputs)
		require.Equal(t, "2", stored(t, settings).String("data", "replicas"))

		app.MustUp(inputs.With(Props{"labels": Props{"team": "web"}}))
		require.Contains(t, d.Log.Warnings(), "may only read an App")

		require.NoError(t, app.Destroy())
		require.Nil(t, stored(t, settings))
	})
}

func TestAChartGetsThePlaceThatItAsksFor(t *testing.T) {
	onEachHelm(t, func(t *testing.T, d downstream) {
		inputs := d.app("placed")
		delete(inputs, "name")
		d.Create("AppV2", inputs).MustRefresh().MustBeClean(inputs)
		require.NotNil(t, stored(t, d.inNamespace("configmaps/its-own-name")))
	})
}

func TestAReleaseWhoseHelmWasKilledSaysHowToGoOn(t *testing.T) {
	onEachHelm(t, func(t *testing.T, d downstream) {
		app, never := d.Create("AppV2", d.app("demo")), d.app("slow")
		const record = "sh.helm.release.v1.web.v2"

		err := d.Meanwhile(func() error { return app.Up(never) }, "helm-operation", func() {
			d.Eventually("Helm has begun", func() bool { return stored(t, d.inNamespace("secrets/"+record)) != nil })
			d.Sandbox.LoseHelmPod("web")
		})
		for _, err := range []error{err, app.Up(never)} {
			require.ErrorContains(t, err, "stuck in pending-upgrade")
			require.ErrorContains(t, err, "kubectl delete secret --namespace "+d.namespace+" "+record)
		}

		status, _ := kube.Do(http.MethodDelete, d.inNamespace("secrets/"+record), nil)
		require.Equal(t, http.StatusOK, status)
		d.Eventually("the App has gone with it", func() bool {
			return !d.Exists(d.path("/apis/catalog.cattle.io/v1/namespaces/" + d.namespace + "/apps/web"))
		})
		require.Equal(t, 1, app.MustRefresh().Out().Plain("revision"))

		app.MustUp(d.app("demo").With(Props{"values": "replicas: 2"}))
		require.Equal(t, "2", stored(t, d.inNamespace("configmaps/web")).String("data", "replicas"))
	})
}
