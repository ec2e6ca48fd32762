package projects_test

import (
	"net/http"
	"reflect"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

func share(limit Props) Props { return Props{"resourceQuota": Props{"limit": limit}} }

func namespacePath(name string) string { return "/k8s/clusters/local/api/v1/namespaces/" + name }

// enforced returns the limits that Kubernetes holds a namespace to.
func enforced(s *providertest.Stack, namespace string) rancher.Object {
	quotas, err := s.Admin.List(s.T.Context(), namespacePath(namespace)+"/resourcequotas")
	require.NoError(s.T, err)
	if len(quotas) == 0 {
		return nil
	}
	return quotas[0].Map("spec", "hard")
}

func comesToEnforce(s *providertest.Stack, namespace string, limits rancher.Object) {
	s.T.Helper()
	s.Eventually("Kubernetes enforces the quota", func() bool { return reflect.DeepEqual(limits, enforced(s, namespace)) })
}

func TestANamespaceQuotaIsReallyApplied(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	gpus := func(count string) Props { return Props{"extended": Props{"requests.nvidia.com/gpu": count}} }
	project := newProject(s, quota(gpus("8").With(Props{"pods": "40", "secrets": "40"}), gpus("1").With(Props{"pods": "10", "secrets": "10"})))
	inputs := Props{"projectId": project.ID}

	namespace := s.Create("Namespace", inputs.With(share(Props{"pods": "25"})))
	require.Equal(t, rancher.Object{"pods": "25", "secrets": "10", "requests.nvidia.com/gpu": "1"}, enforced(s, namespace.ID),
		"at once, and with the project's default for what is left out")
	namespace.MustRefresh().MustBeClean(inputs.With(share(Props{"pods": "25"})))

	namespace.MustUp(inputs.With(share(gpus("4"))))
	comesToEnforce(s, namespace.ID, rancher.Object{"pods": "10", "secrets": "10", "requests.nvidia.com/gpu": "4"})

	namespace.MustUp(inputs)
	comesToEnforce(s, namespace.ID, rancher.Object{"pods": "10", "secrets": "10", "requests.nvidia.com/gpu": "1"})
	namespace.MustRefresh().MustBeClean(inputs)
}

func TestAQuotaWithNoEffectIsAWarningAndNoDiff(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	for projectID, limits := range map[string]rancher.Object{
		newProject(s, nil).ID: nil, "local": nil, newProject(s, quota(Props{"pods": "10"}, Props{"pods": "2"})).ID: {"pods": "2"},
	} {
		s.Log.Reset()
		inputs := share(Props{"limitsCpu": "500m"}).With(Props{"projectId": projectID})
		namespace := s.Create("Namespace", inputs)
		require.Equal(t, "resourceQuota.limit.limitsCpu: has no effect, since the namespace is not in a project with such a quota; "+
			"add it to the project's resourceQuota", s.Log.Warnings())
		comesToEnforce(s, namespace.ID, limits)
		namespace.MustBeClean(inputs)
		namespace.MustRefresh().MustBeClean(inputs)
	}
}

func TestAQuotaWithNoEffectIsNoDriftOnceRancherHasRemovedIt(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	project := newProject(s, nil)
	inputs := share(Props{"limitsCpu": "500m"}).With(Props{"projectId": project.ID})
	namespace := s.Create("Namespace", inputs)

	project.MustUp(Props{"clusterId": "local", "description": "Any edit"})
	s.Eventually("Rancher has removed the quota", func() bool {
		return s.Get(namespacePath(namespace.ID)).Get("metadata", "annotations", "field.cattle.io/resourceQuota") == nil
	})
	namespace.MustRefresh().MustBeClean(inputs)

	project.MustUp(quota(Props{"limitsCpu": "4"}, Props{"limitsCpu": "1"}).With(Props{"clusterId": "local"}))
	s.Eventually("the project's default is in force", func() bool { return enforced(s, namespace.ID) != nil })
	namespace.MustRefresh().MustUp(inputs)
	comesToEnforce(s, namespace.ID, rancher.Object{"limits.cpu": "500m"})
}

func TestAdoptExistingMovesANamespaceIntoItsProject(t *testing.T) {
	t.Parallel()
	s := providertest.OnSandbox(t, sandbox.Options{})
	home := newProject(s, quota(Props{"pods": "10"}, Props{"pods": "2"}))
	for name, from := range map[string]string{"loose": "local", "elsewhere": newProject(s, nil).ID} {
		s.Create("Namespace", Props{"projectId": from, "name": name, "description": "Kept"})
		uid, inputs := s.Get(namespacePath(name)).String("metadata", "uid"), Props{"projectId": home.ID, "name": name}

		adopted := s.With(Props{"adoptExisting": true}).Create("Namespace", inputs)

		require.Contains(t, s.Log.Warnings(), "Took over the existing Namespace "+name)
		require.Equal(t, uid, s.Get(namespacePath(name)).String("metadata", "uid"))
		shown := s.Get("/v3/clusters/local/namespaces/" + name)
		require.Equal(t, []string{home.ID, "Kept"}, []string{shown.String("projectId"), shown.String("description")})
		comesToEnforce(s, name, rancher.Object{"pods": "2"})
		adopted.MustRefresh().MustBeClean(inputs)
	}
}

func TestAClustersNameIsNoProjectID(t *testing.T) {
	t.Parallel()
	s := providertest.OnSandbox(t, sandbox.Options{})
	id := s.PendingCluster()
	_, err := s.Resource("Namespace", "loose").Preview(Props{"projectId": "pending"})
	require.ErrorContains(t, err, `projectId: "pending" is the name of the cluster whose ID is `+id)
}

func TestAShareMustFitWhatTheProjectHasLeft(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	project := newProject(s, quota(Props{"pods": "10"}, Props{"pods": "4"}))
	inputs := Props{"projectId": project.ID}
	first := s.Create("Namespace", inputs.With(share(Props{"pods": "7"})))
	s.Eventually("the share is counted", func() bool {
		return s.Get("/v3/projects/"+project.ID).String("resourceQuota", "usedLimit", "pods") == "7"
	})

	require.ErrorContains(t, s.Resource("Namespace", "second").Up(inputs), "resourceQuota.limit.pods: 4 is above what the project has left; the most is 3")
	require.ErrorContains(t, first.Up(inputs.With(share(Props{"pods": "11"}))), "the most is 10")
	first.MustUp(inputs.With(share(Props{"pods": "10"})))
}

func TestAShareThatARivalTookFirstFails(t *testing.T) {
	t.Parallel()
	s := providertest.OnSandbox(t, sandbox.Options{})
	project := newProject(s, quota(Props{"pods": "10"}, Props{"pods": "6"}))
	s.Sandbox.Inject(sandbox.Fault{Method: http.MethodPost, Path: "/namespaces", Kind: sandbox.Before, Do: func() {
		s.Sandbox.Do(http.MethodPost, "/v3/clusters/local/namespaces", Props{"name": "rival", "projectId": project.ID})
		s.Sandbox.Settle()
	}})
	namespace, inputs := s.Resource("Namespace", "late"), Props{"projectId": project.ID}

	require.ErrorContains(t, namespace.Up(inputs), "resourceQuota: Rancher has not granted it")
	require.ErrorContains(t, namespace.Up(inputs), "resourceQuota: Rancher has not granted it", "the next run says so again")

	namespace.MustUp(inputs.With(share(Props{"pods": "4"})))
	comesToEnforce(s, namespace.ID, rancher.Object{"pods": "4"})
}

func TestANamespaceMoves(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	plain, large, small := newProject(s, nil), newProject(s, quota(Props{"pods": "40"}, Props{"pods": "20"})), newProject(s, quota(Props{"pods": "8"}, Props{"pods": "2"}))
	namespace := s.Create("Namespace", Props{"projectId": plain.ID})
	uid := s.Get(namespacePath(namespace.ID)).String("metadata", "uid")

	for _, stop := range []struct {
		projectID, inRancher string
		limits               rancher.Object
	}{
		{large.ID, large.ID, rancher.Object{"pods": "20"}},
		{small.ID, small.ID, rancher.Object{"pods": "2"}},
		{"local", "", nil},
		{plain.ID, plain.ID, nil},
	} {
		inputs := Props{"projectId": stop.projectID}
		require.Equal(t, "update", namespace.MustPreview(inputs).Step)
		namespace.MustUp(inputs)
		require.Equal(t, stop.inRancher, s.Get("/v3/clusters/local/namespaces/"+namespace.ID).String("projectId"))
		comesToEnforce(s, namespace.ID, stop.limits)
		namespace.MustRefresh().MustBeClean(inputs)
	}
	require.Equal(t, uid, s.Get(namespacePath(namespace.ID)).String("metadata", "uid"))
	require.Equal(t, "replace", namespace.MustPreview(Props{"projectId": "c-other:p-other"}).Step, "but not to another cluster")
}

func TestANamespaceThatNormanMadeImportsAndIsRepaired(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	project, name := newProject(s, quota(Props{"pods": "10"}, Props{"pods": "2"})), s.Name("by-hand")
	_, err := s.Admin.Post(t.Context(), "/v3/clusters/local/namespaces", share(Props{"pods": "3"}).With(Props{
		"name": name, "projectId": project.ID, "description": "By hand", "containerDefaultResourceLimit": Props{"limitsCpu": "1"},
	}))
	require.NoError(t, err)
	program := share(Props{"pods": "3"}).With(Props{
		"name": name, "projectId": project.ID, "description": "By hand", "containerResourceLimit": Props{"limitsCpu": "1"},
	})

	namespace, err := s.Import("Namespace", project.ID+"."+name)
	require.NoError(t, err)
	require.Equal(t, program.Map(), namespace.Inputs)

	s.Edit("/v3/clusters/local/namespaces/"+name, share(Props{"pods": "9"}).With(Props{"containerDefaultResourceLimit": Props{"limitsCpu": "1"}}))
	require.Equal(t, []string{"resourceQuota.limit.pods"}, namespace.MustRefresh().MustPreview(program).Paths())
	namespace.MustUp(program)
	comesToEnforce(s, name, rancher.Object{"pods": "3"})
}

func TestAMissingProjectIsNamed(t *testing.T) {
	t.Parallel()
	namespace := providertest.New(t).Resource("Namespace", "lost")
	require.ErrorContains(t, namespace.Up(Props{"projectId": "local:p-absent"}), "projectId: ")
	require.Empty(t, namespace.ID)
}

func TestANamespaceWaitsForItsCluster(t *testing.T) {
	t.Parallel()
	s := providertest.OnSandbox(t, sandbox.Options{})
	cluster := s.PendingCluster()
	namespace, inputs := s.Resource("Namespace", "early"), Props{"projectId": s.Create("Project", Props{"clusterId": cluster}).ID}
	connect := func() { s.Sandbox.Connect(cluster) }

	require.NoError(t, s.Meanwhile(func() error { return namespace.Up(inputs) }, "is unavailable", connect), "while it is provisioned")

	s.Sandbox.Disconnect(cluster)
	require.ErrorContains(t, namespace.Refresh(), "is unavailable", "a refresh does not wait, and keeps it")
	edit := func() error { return namespace.Up(inputs.With(Props{"description": "Later"})) }
	require.NoError(t, s.Meanwhile(edit, "is unavailable", connect), "while it is updated")
	require.Equal(t, "Later", s.Get("/v3/clusters/"+cluster+"/namespaces/"+namespace.ID).String("description"))
}
