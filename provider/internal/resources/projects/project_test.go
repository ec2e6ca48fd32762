package projects_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

type Props = providertest.Props

func quota(total, each Props) Props {
	return Props{"resourceQuota": Props{"projectLimit": total, "namespaceDefaultLimit": each}}
}

func newProject(s *providertest.Stack, inputs Props) *providertest.Resource {
	return s.Create("Project", inputs.With(Props{"clusterId": "local"}))
}

func TestPreviewCatchesQuotaMistakes(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	memory := func(amount string) Props { return Props{"limitsMemory": amount} }
	gpus := func(count string) Props { return Props{"extended": Props{"requests.nvidia.com/gpu": count}} }
	project := quota(memory("4Gi"), memory("1Gi")).With(Props{"clusterId": "local"})
	namespace := share(memory("2Gi")).With(Props{"projectId": newProject(s, project).ID, "name": "checkout"})

	s.Catches(t, []providertest.Mistake{
		{
			Name: "a unit of bytes", Kind: "Project", Valid: project, Slip: quota(memory("4GB"), memory("1Gi")),
			Fails: `resourceQuota.projectLimit.limitsMemory: "4GB" is not a quantity such as 500m, 2 or 4Gi; did you mean "4Gi"?`,
		},
		{
			Name: "a default above the limit", Kind: "Project", Valid: project, Slip: quota(memory("4Gi"), memory("4100Mi")),
			Fails: "resourceQuota.namespaceDefaultLimit.limitsMemory: 4100Mi is above the project's limit; the most is 4Gi",
		},
		{
			Name: "an extended default above the limit", Kind: "Project", Valid: project.With(quota(gpus("2"), gpus("2"))), Slip: quota(gpus("2"), gpus("3")),
			Fails: `resourceQuota.namespaceDefaultLimit.extended["requests.nvidia.com/gpu"]: 3 is above the project's limit; the most is 2`,
		},
		{
			Name: "a quota without its default", Kind: "Project", Valid: project, Slip: Props{"resourceQuota": Props{"projectLimit": memory("4Gi")}},
			Fails: "resourceQuota.namespaceDefaultLimit: is required",
		},
		{
			Name: "a limit without its default", Kind: "Project", Valid: project, Slip: quota(memory("4Gi").With(Props{"pods": "9"}), memory("1Gi")),
			Fails: "resourceQuota.namespaceDefaultLimit.pods: is required, since projectLimit has it",
		},
		{
			Name: "a request above its limit", Kind: "Project", Valid: project, Slip: Props{"containerResourceLimit": Props{"requestsCpu": "1", "limitsCpu": "500m"}},
			Fails: "containerResourceLimit.requestsCpu: 1 is above limitsCpu; the most is 500m",
		},
		{
			Name: "an invalid name", Kind: "Namespace", Valid: namespace, Slip: Props{"name": "Check_Out"},
			Fails: `name: "Check_Out" is not a valid name: a lowercase RFC 1123 label`,
		},
		{
			Name: "a share above the project's limit", Kind: "Namespace", Valid: namespace, Slip: share(memory("5Gi")), AsksServer: true,
			Warns: "resourceQuota.limit.limitsMemory: 5Gi is above what the project has left; the most is 4Gi",
		},
		{
			Name: "a limit that the project lacks", Kind: "Namespace", Valid: namespace, Slip: share(Props{"pods": "5"}), AsksServer: true,
			Warns: "resourceQuota.limit.pods: has no effect",
		},
	})
}

func TestAQuotaWithAnUnknownLimitPreviews(t *testing.T) {
	t.Parallel()
	inputs := quota(Props{"pods": providertest.Unknown}, Props{"pods": "5"}).With(Props{"clusterId": providertest.Unknown})
	plan := providertest.New(t).Resource("Project", "payments").MustPreview(inputs)
	require.True(t, plan.Outputs.At("resourceQuota.projectLimit.pods").IsComputed())
}

func TestOtherSpellingsAndEmptyBlocksAreNoDiff(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	plain := Props{"clusterId": "local", "description": "Read from a file\n", "annotations": Props{"example.com/note": " padded "}}
	project := s.Create("Project", plain)
	project.MustRefresh().MustBeClean(plain)

	project.MustUp(plain.With(quota(Props{"limitsCpu": "2000m"}, Props{"limitsCpu": "1000m"})))
	project.MustRefresh().MustBeClean(plain.With(quota(Props{"limitsCpu": "2"}, Props{"limitsCpu": "1"})))
}

func TestWhatTheProgramDropsIsCleared(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	project := newProject(s, quota(Props{"pods": "10"}, Props{"pods": "5"}).With(Props{
		"containerResourceLimit": Props{"limitsCpu": "1"}, "annotations": Props{"ours.rancher.io/owner": "payments"},
	}))
	path := "/k8s/clusters/local/apis/management.cattle.io/v3/namespaces/local/projects/" + project.ID[len("local:"):]
	s.Edit(path, Props{"metadata": Props{"labels": Props{"theirs": "kept"}}})

	project.MustUp(Props{"clusterId": "local"})

	live := s.Get(path)
	require.Empty(t, live.Map("spec", "resourceQuota", "limit"))
	require.Empty(t, live.String("spec", "containerDefaultResourceLimit", "limitsCpu"))
	require.NotContains(t, live.Map("metadata", "annotations"), "ours.rancher.io/owner")
	require.Equal(t, "kept", live.String("metadata", "labels", "theirs"))
}

func TestTheSystemAndDefaultProjectsCanBeLookedUp(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	for name, label := range map[string]string{"System": "system-project", "Default": "default-project"} {
		found := s.MustInvoke("getProject", Props{"clusterId": "local", "name": name})
		require.Equal(t, "true", s.Get("/v3/projects/"+found.String("id")).String("labels", "authz.management.cattle.io/"+label))
		require.NotEmpty(t, found.String("uuid"))
	}
}

func TestALookupWantsExactlyOneProject(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	ops := Props{"clusterId": "local", "name": s.Name("ops")}
	newProject(s, Props{"name": s.Name("ops") + "-admin"})
	_, err := s.Invoke("getProject", ops)
	require.ErrorContains(t, err, "no Project has")

	first := newProject(s, ops)
	require.Equal(t, first.ID, s.MustInvoke("getProject", ops).String("id"))

	newProject(s, ops)
	_, err = s.Invoke("getProject", ops)
	require.ErrorContains(t, err, "more than one Project")
}

func TestAProjectWaitsForItsClusterOnlyWhenAsked(t *testing.T) {
	t.Parallel()
	s := providertest.OnSandbox(t, sandbox.Options{})
	cluster := s.PendingCluster()
	s.Create("Project", Props{"clusterId": cluster})

	patient := s.Resource("Project", "patient")
	up := func() error { return patient.Up(Props{"clusterId": cluster, "waitForCluster": true}) }
	require.NoError(t, s.Meanwhile(up, "cluster "+cluster+" is ", func() { s.Sandbox.Connect(cluster) }))
}

func TestAProjectDoesNotTakeANewClusterForAnActiveOne(t *testing.T) {
	t.Parallel()
	s := providertest.OnSandbox(t, sandbox.Options{})
	cluster := s.PendingCluster()
	s.Sandbox.Inject(sandbox.Fault{Path: "/v3/clusters/" + cluster, Status: http.StatusOK, Body: `{"state": "active", "transitioning": "no"}`})

	up := func() error {
		return s.Resource("Project", "patient").Up(Props{"clusterId": cluster, "waitForCluster": true})
	}
	require.NoError(t, s.Meanwhile(up, "is not ready", func() { s.Sandbox.Connect(cluster) }))
}
