package acceptance

import (
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/tests/harness"
)

const indexError = `{"baseType":"error","code":"ServerError","message":"Index with name by-cloud-cred does not exist","status":500,"type":"error"}`

func destroyGetsPastObstacles(j *job) {
	paths := j.paths()
	// Another cluster uses the credential, so Rancher answers 422. Before that comes the 500 that it gives now and then.
	other := uniqueName("other")
	j.server.Must("POST", clusters, object{
		"apiVersion": "provisioning.cattle.io/v1", "kind": "Cluster", "metadata": object{"name": other},
		"spec": object{"kubernetesVersion": "v1.34.3+rke2r1", "rkeConfig": object{}, "cloudCredentialSecretName": j.id("aws")},
	})
	defer j.server.Do("DELETE", clusters+"/"+other, nil)
	failOnce(j.recorder, paths["aws"])
	// Someone has deleted our cluster already, and a finalizer keeps it.
	release := hold(j.server, paths["shop"])
	defer release()
	j.server.Must("DELETE", paths["shop"], nil)

	destroy := j.stack.Start("destroy", "--yes", "--skip-preview")
	destroy.Await(finalizer)
	require.True(j.t, j.server.Exists(paths["aws"]), "the credential outlives the cluster")
	release()
	destroy.Await("currently referenced by provisioning cluster " + other)
	j.server.Must("DELETE", clusters+"/"+other, nil)
	destroy.Succeeds()

	assert.Empty(j.t, j.stack.Resources())
	if j.Pools {
		delete(paths, "checkout") // It went with its cluster, which no longer answers.
	}
	for name, path := range paths {
		assert.False(j.t, j.server.Exists(path), name)
	}
	var order []string
	var answers []int
	for _, write := range j.recorder.TakeWrites() {
		for _, name := range []string{"checkout", "payments", "shop", "aws"} {
			if write.Method == "DELETE" && strings.HasSuffix(write.Path, lastPart(j.id(name))) {
				order = append(order, name)
			}
		}
		if write.Path == paths["aws"] {
			answers = append(answers, write.Status)
		}
	}
	assert.Equal(j.t, []string{"checkout", "payments", "shop", "aws"}, slices.Compact(order))
	assert.Equal(j.t, 500, answers[0])
	assert.Contains(j.t, answers, 422)
}

func TestADeleteThatTimesOutNamesTheFinalizerAndKeepsTheResource(t *testing.T) {
	t.Parallel()
	server, name := harness.AnyServer(t), uniqueName("held")
	stack := newStack(t, server.Env(), `
resources:
  settings:
    type: rancher2:ConfigMapV2
    properties: { clusterId: local, namespace: default, name: `+name+`, data: { colour: blue } }
    options:
      customTimeouts: { delete: 5s }
`)
	stack.Up()
	release := hold(server, "/k8s/clusters/local/api/v1/namespaces/default/configmaps/"+name)
	defer release()

	screen := stack.Fail("destroy", "--yes", "--skip-preview")

	assert.Regexp(t, "(?s)error: timed out.*"+finalizer, screen)
	assert.Contains(t, stack.Resources(), "settings")
}

// failOnce answers the first write to a path with Rancher's complaint about its index.
func failOnce(recorder *harness.Recorder, path string) {
	var failed atomic.Bool
	recorder.AroundWrites(func(w http.ResponseWriter, request *http.Request, server http.Handler) {
		if request.URL.Path != path || failed.Swap(true) {
			server.ServeHTTP(w, request)
			return
		}
		w.WriteHeader(http.StatusInternalServerError)
		_, _ = io.WriteString(w, indexError)
	})
}

// hold adds a finalizer to an object, and returns how to take it off.
func hold(server harness.Server, path string) (release func()) {
	editFinalizers(server, path, func(all []string) []string { return append(all, finalizer) })
	return sync.OnceFunc(func() {
		editFinalizers(server, path, func(all []string) []string {
			return slices.DeleteFunc(all, func(name string) bool { return name == finalizer })
		})
	})
}

// editFinalizers tries again whenever one of Rancher's controllers has written in between.
func editFinalizers(server harness.Server, path string, edit func([]string) []string) {
	for status := http.StatusConflict; status == http.StatusConflict; {
		var live struct {
			Metadata struct {
				ResourceVersion string
				Finalizers      []string
			}
		}
		server.Get(path, &live)
		status, _ = server.Do("PATCH", path, object{"metadata": object{
			"resourceVersion": live.Metadata.ResourceVersion, "finalizers": edit(live.Metadata.Finalizers),
		}})
	}
}

// lastPart returns the name in an ID such as "fleet-default/shop" or "local:p-abcde".
func lastPart(id string) string { return id[strings.LastIndexAny(id, "/:")+1:] }
