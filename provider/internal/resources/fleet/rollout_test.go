package fleet_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/util/rand"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

type Stack = providertest.Stack

const inDefault = inFleet + "fleet-default/"

// slowly runs a story in which each of Fleet's steps lasts long enough for a wait to see it.
func slowly(t *testing.T, story func(*Stack)) {
	t.Helper()
	t.Parallel()
	providertest.InFakeTime(t, sandbox.Options{PlainHTTP: true, Settle: 3 * time.Second}, story)
}

// readyCluster returns the ID of a new cluster, which is its name in Fleet too.
func readyCluster(s *Stack, labels Props) string {
	cluster, err := s.Admin.Post(s.T.Context(), "/v3/clusters", Props{"name": "edge-" + rand.String(8), "labels": labels})
	require.NoError(s.T, err)
	id := cluster.String("id")
	s.Sandbox.Settle()
	s.Sandbox.Connect(id)
	s.Sandbox.Settle()
	return id
}

func bundles(s *Stack) []rancher.Object {
	list, err := s.Admin.List(s.T.Context(), inDefault+"bundles")
	require.NoError(s.T, err)
	return list
}

// mustBeDeployed fails unless the bundles are ready on that many clusters, and Fleet has nothing more to do to them.
func mustBeDeployed(s *Stack, clusters int64) {
	s.T.Helper()
	now := bundles(s)
	require.NotEmpty(s.T, now)
	for _, bundle := range now {
		require.Equal(s.T, clusters, bundle.Int("status", "summary", "ready"))
	}
	s.Sandbox.Settle()
	require.Equal(s.T, now, bundles(s), "Fleet was still at work")
}

func TestARepositoryIsReadyOnlyOnceThisSpecIsDeployed(t *testing.T) {
	slowly(t, func(s *Stack) {
		readyCluster(s, Props{})
		readyCluster(s, Props{})
		repo, inputs, commits := s.Resource("FleetGitRepo", "shop"), shop.With(everywhere), map[string]bool{}
		for _, edit := range []Props{
			{}, {"branch": "next"}, {"targetNamespace": "shop"}, {"paths": []string{"web", "db"}}, {"revision": "v2"},
			{"forceSyncGeneration": 1}, {"disablePolling": true, "revision": "v3"},
		} {
			inputs = inputs.With(edit)
			out := repo.MustUp(inputs).Out()
			mustBeDeployed(s, 2)
			require.Equal(s.T, bundles(s)[0].String("metadata", "labels", "fleet.cattle.io/commit"), out.String("commit"), edit)
			require.Equal(s.T, []any{2, 2}, []any{out.Plain("readyClusters"), out.Plain("desiredReadyClusters")}, edit)
			commits[out.String("commit")] = true
		}
		require.Len(s.T, commits, 4)
		require.Empty(s.T, s.Log.Warnings())
		require.NoError(s.T, repo.Destroy())
		require.Empty(s.T, bundles(s))
	})
}

func TestWithoutTheRightToReadJobsANewCommitIsStillAwaited(t *testing.T) {
	slowly(t, func(s *Stack) {
		readyCluster(s, Props{})
		s.Sandbox.Inject(forbid("/jobs"))
		repo := s.Create("FleetGitRepo", shop.With(everywhere))
		mustBeDeployed(s, 1)
		repo.MustUp(shop.With(everywhere).With(Props{"branch": "next"}))
		mustBeDeployed(s, 1)

		s.Sandbox.Inject(forbid("/bundles"))
		repo.MustUp(shop.With(everywhere))
		require.Contains(s.T, s.Log.Warnings(), "Fleet may still be deploying the repository")
	})
}

func forbid(path string) sandbox.Fault {
	const body = `{"kind": "Status", "status": "Failure", "reason": "Forbidden", "code": 403, "message": "it is forbidden"}`
	return sandbox.Fault{Method: http.MethodGet, Path: path, Status: http.StatusForbidden, Body: body, Times: -1}
}

func TestFleetsFailureEndsTheWaitSoonUntilItIsMended(t *testing.T) {
	for message, slip := range map[string]Props{
		"no such host":                             {"repo": "https://unreachable.example.com/shop"},
		"commit not found for branch: absent":      {"branch": "absent"},
		"commit not found for revision: absent":    {"revision": "absent", "disablePolling": true},
		`Secret "helm" not found`:                  {"helmSecretName": "helm"},
		"no resource found at the following paths": {"paths": []string{"absent"}},
	} {
		t.Run(message, func(t *testing.T) {
			slowly(t, func(s *Stack) {
				readyCluster(s, Props{})
				repo, valid := s.Resource("FleetGitRepo", "shop"), shop.With(everywhere)
				for _, when := range []string{"on create", "on update"} {
					for range 2 { // the next run says so again
						started := time.Now()
						require.Regexp(s.T, "the repository cannot be deployed: .*"+message, repo.Up(valid.With(slip)), when)
						require.Less(s.T, time.Since(started), 90*time.Second, when)
					}
					require.Contains(s.T, repo.Out().String("failure"), message)
					require.Empty(s.T, repo.MustUp(valid).Out().String("failure"))
					mustBeDeployed(s, 1)
				}
			})
		})
	}
}

func TestASecretThatArrivesWithinTheGraceIsNoFailure(t *testing.T) {
	slowly(t, func(s *Stack) {
		readyCluster(s, Props{})
		up := func() error {
			return s.Resource("FleetGitRepo", "shop").Up(shop.With(everywhere).With(Props{"helmSecretName": "helm"}))
		}
		require.NoError(s.T, s.Meanwhile(up, `Secret "helm" not found`, func() {
			s.Sandbox.Do(http.MethodPost, "/k8s/clusters/local/api/v1/namespaces/fleet-default/secrets", Props{"metadata": Props{"name": "helm"}})
		}))
		mustBeDeployed(s, 1)
	})
}

func TestARepositoryReportsItsClustersWhileItWaits(t *testing.T) {
	slowly(t, func(s *Stack) {
		readyCluster(s, Props{})
		offline := readyCluster(s, Props{})
		s.Sandbox.Disconnect(offline)
		s.Sandbox.Settle()
		repo := s.Create("FleetGitRepo", shop.With(everywhere).With(Props{"waitFor": "fetched"}))
		require.Len(s.T, bundles(s), 1)

		up := func() error { return repo.Up(shop.With(everywhere)) }
		require.NoError(s.T, s.Meanwhile(up, "1 of 2 clusters ready: WaitApplied(1) [Cluster fleet-default/"+offline, func() { s.Sandbox.Connect(offline) }))
		require.Equal(s.T, 2, repo.Out().Plain("readyClusters"))
	})
}

func TestWhatIsPausedIsNotWaitedFor(t *testing.T) {
	slowly(t, func(s *Stack) {
		readyCluster(s, Props{})
		paused := readyCluster(s, Props{})
		s.Edit(inDefault+"clusters/"+paused, Props{"spec": Props{"paused": true}})

		repo := s.Create("FleetGitRepo", shop.With(everywhere))
		require.Equal(s.T, "targets: these clusters are paused in Fleet, and get the repository only once they are unpaused: "+paused, s.Log.Warnings())
		mustBeDeployed(s, 1)

		repo.MustUp(shop.With(everywhere).With(Props{"paused": true, "branch": "next"}))
		mustBeDeployed(s, 0)
	})
}

func TestTargetsThatMatchNoClusterWarn(t *testing.T) {
	const warning = "targets: they match no cluster in fleet-default, so nothing is deployed"
	env := func(value string) Props { return Props{"matchLabels": Props{"env": value}} }
	for name, addCluster := range map[string]func(*Stack){
		"ready": func(s *Stack) { readyCluster(s, Props{"env": "production"}) },
		"on its way": func(s *Stack) {
			s.Create("ClusterV2", Props{"name": "shop", "kubernetesVersion": "v1.34.3+rke2r1", "labels": Props{"env": "production"}})
		},
	} {
		t.Run(name, func(t *testing.T) {
			slowly(t, func(s *Stack) {
				addCluster(s)
				s.Create("FleetClusterGroup", Props{"name": "live", "selector": env("production"), "labels": Props{"env": "grouped"}})
				repo := s.Resource("FleetGitRepo", "baseline")
				warnings := func(targets ...Props) string {
					s.Log.Reset()
					repo.MustUp(shop.With(Props{"targets": targets}))
					return s.Log.Warnings()
				}
				for rule, values := range map[string][2]any{
					"clusterSelector": {env("prodution"), env("production")}, "clusterGroup": {"lvie", "live"}, "clusterGroupSelector": {env("groupd"), env("grouped")},
				} {
					require.Equal(s.T, warning, warnings(Props{rule: values[0]}), rule)
					require.Empty(s.T, warnings(Props{rule: values[1]}), rule)
				}
				require.Equal(s.T, warning, warnings(Props{"clusterName": "other"}))
				require.Contains(s.T, warnings(), "the group default is the target, and that has no cluster in fleet-default")

				s.Log.Reset()
				require.Equal(s.T, 1, s.Create("FleetGitRepo", shop.With(Props{"workspace": "fleet-local"})).Out().Plain("readyClusters"))
				require.Empty(s.T, s.Log.Warnings(), "Rancher makes that group for its own cluster")
			})
		})
	}
}

func TestAManifestWaitsForWhatFleetDeploys(t *testing.T) {
	chart := Props{"repo": "https://charts.example.com", "chart": "web", "version": "1.0.0", "values": Props{"replicas": 1, "debug": true}}
	for kind, story := range map[string]struct {
		specs   []Props
		refused Props
		says    string
	}{
		"HelmOp": {
			[]Props{{"helm": chart}, {"helm": chart.With(Props{"version": "1.1.0"})}, {"helm": chart.With(Props{"version": "1.1.0", "values": Props{"replicas": 1}})}},
			Props{"helm": Props{"repo": "oci://charts.example.com/web", "chart": "web"}}, "the HelmOp cannot be deployed: helm options invalid: OCI repository",
		},
		"GitRepo": {
			[]Props{{"repo": "https://git.example.com/shop"}, {"repo": "https://git.example.com/shop", "branch": "next"}},
			Props{"repo": "https://git.example.com/shop", "branch": "absent"}, "the repository cannot be deployed: commit not found",
		},
	} {
		t.Run(kind, func(t *testing.T) {
			slowly(t, func(s *Stack) {
				readyCluster(s, Props{})
				manifest := s.Resource("Manifest", "web")
				with := func(spec Props) Props {
					return Props{
						"clusterId": "local", "apiVersion": "fleet.cattle.io/v1alpha1", "kind": kind, "namespace": "fleet-default",
						"waitForCondition": "Ready", "body": Props{"spec": spec.With(everywhere)},
					}
				}
				for _, spec := range story.specs {
					manifest.MustUp(with(spec))
					mustBeDeployed(s, 1)
				}
				require.ErrorContains(s.T, manifest.Up(with(story.refused)), story.says)
			})
		})
	}
}
