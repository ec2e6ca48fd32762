//go:build real

package realtest

import (
	"net/http"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/helmcli"
)

// A downstream is a stack on a sandbox of its own, and a downstream cluster of that sandbox.
type downstream struct {
	*Stack
	// cluster is the ID, and namespace a name that no other test has. The namespace does not exist at first.
	cluster, namespace string
	// helm is 3 or 4.
	helm int
}

// playedCluster returns a cluster whose Kubernetes and Helm the sandbox plays.
func playedCluster(t *testing.T, helm int) downstream {
	s := providertest.OnSandbox(t, sandbox.Options{Version: map[int]string{3: "v2.14.4", 4: "v2.15.0"}[helm]})
	s.UseOwnNames()
	d := downstream{s, s.PendingCluster(), s.Name("shop"), helm}
	s.Sandbox.Connect(d.cluster)
	s.Sandbox.Settle()
	return d
}

// realCluster returns a cluster that is the real one. Its repositories offer the charts in testdata.
func realCluster(t *testing.T, helm int) downstream {
	charts, err := helmcli.ReadCharts(os.DirFS("testdata/charts"))
	require.NoError(t, err)
	d := playedCluster(t, helm)
	d.Sandbox.PassThrough(d.cluster, kube, sandbox.RealHelm{Run: kube.Helm, Charts: charts})
	t.Cleanup(func() { assert.NoError(t, d.Sandbox.RealClusterErr()) })
	return d
}

// onEachHelm runs a story on the real cluster, behind a Rancher with Helm 3 and behind one with Helm 4.
func onEachHelm(t *testing.T, story func(t *testing.T, d downstream)) {
	t.Parallel()
	for name, helm := range map[string]int{"helm3": 3, "helm4": 4} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			story(t, realCluster(t, helm))
		})
	}
}

// path is that of the cluster's proxy, and then the rest.
func (d downstream) path(rest string) string { return "/k8s/clusters/" + d.cluster + rest }

// inNamespace is the path of a core resource in the namespace, such as "configmaps/web", without the proxy's.
func (d downstream) inNamespace(rest string) string {
	return "/api/v1/namespaces/" + d.namespace + "/" + rest
}

func (d downstream) withNamespace() downstream {
	status, answer := d.Sandbox.Do(http.MethodPost, d.path("/api/v1/namespaces"), object{"metadata": object{"name": d.namespace}})
	require.Equal(d.T, http.StatusCreated, status, answer["message"])
	return d
}

// app declares the release "web" of a chart.
func (d downstream) app(chart string) Props {
	return Props{"clusterId": d.cluster, "namespace": d.namespace, "name": "web", "repoName": "rancher-charts", "chartName": chart}
}

// asProjectMember makes the namespace in a project, and returns the cluster as a new member of that project has it.
// On the real cluster Rancher binds a member, in each of the project's namespaces, to a role that inherits "edit".
func (d downstream) asProjectMember() downstream {
	user, project := d.Sandbox.AddUser("member"), d.Create("Project", Props{"clusterId": d.cluster})
	d.Create("Namespace", Props{"projectId": project.ID, "name": d.namespace})
	d.Create("ProjectRoleTemplateBinding", Props{"projectId": project.ID, "userId": user.ID, "roleTemplateId": "project-member"})
	status, answer := kube.Do(http.MethodPost, "/apis/rbac.authorization.k8s.io/v1/namespaces/"+d.namespace+"/rolebindings", object{
		"metadata": object{"name": user.ID}, "roleRef": object{"kind": "ClusterRole", "name": "edit"},
		"subjects": []object{{"kind": "User", "name": user.ID}},
	})
	require.Equal(d.T, http.StatusCreated, status, answer["message"])
	d.Eventually("the authorizer's cache has the binding", func() bool {
		_, review := kube.Do(http.MethodPost, "/apis/authorization.k8s.io/v1/subjectaccessreviews", object{"spec": object{
			"user": user.ID, "resourceAttributes": object{"namespace": d.namespace, "verb": "create", "resource": "configmaps"},
		}})
		return rancher.Object(review).Bool("status", "allowed")
	})
	d.Stack = d.With(Props{"tokenKey": user.Token})
	return d
}

// stored reads from the real cluster, past the sandbox. It is nil for an object that is missing.
func stored(t testing.TB, path string) rancher.Object {
	t.Helper()
	status, answer := kube.Do(http.MethodGet, path, nil)
	if status == http.StatusNotFound {
		return nil
	}
	require.Equal(t, http.StatusOK, status, answer["message"])
	return answer
}
