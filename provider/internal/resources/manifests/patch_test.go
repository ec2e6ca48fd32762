package manifests_test

import (
	"context"
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest/stories"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

const inDefault = "/k8s/clusters/local/api/v1/namespaces/default/"

func patchOf(kind string, fields Props) Props {
	return Props{"clusterId": "local", "apiVersion": "v1", "kind": kind, "namespace": "default", "name": "theirs"}.With(fields)
}

func dataPatch(data Props) Props { return patchOf("ConfigMap", Props{"body": Props{"data": data}}) }

// withTheirs runs a story beside a config map that no resource has made.
func withTheirs(t *testing.T, story func(s *providertest.Stack, read func() rancher.Object)) {
	t.Helper()
	t.Parallel()
	providertest.InFakeTime(t, sandbox.Options{PlainHTTP: true}, func(s *providertest.Stack) {
		makeTheirs(s, Props{"colour": "red", "size": "small"})
		story(s, func() rancher.Object {
			object := s.Get(inDefault + "configmaps/theirs")
			object.Delete("metadata", "resourceVersion")
			object.Delete("metadata", "generation")
			return object
		})
	})
}

func makeTheirs(s *providertest.Stack, data Props) {
	_, err := s.Admin.Post(s.T.Context(), inDefault+"configmaps", Props{"apiVersion": "v1", "kind": "ConfigMap", "metadata": Props{"name": "theirs"}, "data": data})
	require.NoError(s.T, err)
}

func TestAPatchGivesBackWhatItFound(t *testing.T) {
	withTheirs(t, func(s *providertest.Stack, read func() rancher.Object) {
		before := read()
		patch := s.Create("ManifestPatch", dataPatch(Props{"colour": "green", "size": "large", "new": "x"}).With(Props{"labels": Props{"a/b": "d"}}))
		require.Equal(t, map[string]any{"colour": "green", "size": "large", "new": "x"}, read().Get("data"))
		require.Nil(t, read().Get("metadata", "annotations"), "the object is not marked")

		s.Configure(nil)
		patch.MustUp(dataPatch(Props{"colour": "blue"}))
		require.Equal(t, map[string]any{"colour": "blue", "size": "small"}, read().Get("data"))

		s.Configure(nil)
		require.NoError(t, patch.Destroy())
		require.Equal(t, before, read())
	})
}

func TestAPatchSeesAndKeepsItsOwnFieldsOnly(t *testing.T) {
	withTheirs(t, func(s *providertest.Stack, read func() rancher.Object) {
		inputs := dataPatch(Props{"colour": "green"}).With(Props{"labels": Props{"team": "shop"}})
		patch := s.Create("ManifestPatch", inputs)
		s.Edit(inDefault+"configmaps/theirs", Props{"data": Props{"size": "huge"}, "metadata": Props{"labels": Props{"rival": "ui"}}})
		patch.MustRefresh().MustBeClean(inputs)
		require.Equal(t, map[string]any{"data": map[string]any{"colour": "green"}}, patch.Out().Plain("body"))

		s.Edit(inDefault+"configmaps/theirs", Props{"data": Props{"colour": "pink"}})
		require.Equal(t, []string{"body.data.colour"}, patch.MustRefresh().MustPreview(inputs).Paths())

		require.NoError(t, patch.MustUp(inputs).Destroy())
		require.Equal(t, map[string]any{"colour": "red", "size": "huge"}, read().Get("data"))
		require.Equal(t, map[string]any{"rival": "ui"}, read().Get("metadata", "labels"))
	})
}

func TestAWriteWhoseReplyIsLostIsGivenBackToo(t *testing.T) {
	withTheirs(t, func(s *providertest.Stack, read func() rancher.Object) {
		before, patch := read(), s.Create("ManifestPatch", dataPatch(Props{"colour": "green"}))
		ctx, cancel := context.WithCancel(s.T.Context())
		defer cancel()
		s.Context = ctx
		s.Sandbox.Inject(sandbox.Fault{Method: http.MethodPatch, Kind: sandbox.DropAfter, Do: cancel})
		require.Error(t, patch.Up(dataPatch(Props{"colour": "green", "size": "large"})))
		require.Equal(t, "large", read().String("data", "size"))

		s.Context = s.T.Context()
		require.NoError(t, patch.Destroy())
		require.Equal(t, before, read())
	})
}

func TestAnObjectThatWasMadeAgainIsOwedNothing(t *testing.T) {
	withTheirs(t, func(s *providertest.Stack, read func() rancher.Object) {
		patch := s.Create("ManifestPatch", dataPatch(Props{"colour": "green", "size": "large"}))
		s.Sandbox.Do(http.MethodDelete, inDefault+"configmaps/theirs", nil)
		makeTheirs(s, Props{"colour": "black", "size": "large"})

		require.NoError(t, patch.Destroy())
		require.Equal(t, map[string]any{"colour": "black", "size": "small"}, read().Get("data"), "but for a field that is as the patch left it")
	})
}

func TestARenameKeepsTheFieldsAndAReplacementDeletesFirst(t *testing.T) {
	withTheirs(t, func(s *providertest.Stack, read func() rancher.Object) {
		inputs := dataPatch(Props{"colour": "green"})
		old := s.Create("ManifestPatch", dataPatch(Props{"colour": "green", "size": "large"}))
		s.Configure(nil)
		heir := s.Create("ManifestPatch", inputs)
		require.NoError(t, old.Destroy())

		require.Equal(t, map[string]any{"colour": "green", "size": "small"}, read().Get("data"))
		require.True(t, heir.MustPreview(inputs.With(Props{"name": "other"})).DeleteFirst)
	})
}

func TestAPatchMakesNoObject(t *testing.T) {
	withTheirs(t, func(s *providertest.Stack, _ func() rancher.Object) {
		patch := s.Resource("ManifestPatch", "patch")
		require.ErrorContains(t, patch.Up(dataPatch(Props{"a": "b"}).With(Props{"name": "missing"})), "not found")
		require.Empty(t, patch.ID)

		patch.MustUp(dataPatch(Props{"a": "b"}))
		s.Sandbox.Do(http.MethodDelete, inDefault+"configmaps/theirs", nil)
		require.Empty(t, patch.MustRefresh().ID)
	})
}

func TestAPatchOfASecretIsSecret(t *testing.T) {
	withTheirs(t, func(s *providertest.Stack, _ func() rancher.Object) {
		s.Create("Manifest", patchOf("Secret", Props{"body": Props{"data": Props{"password": "/wA=", "user": "cm9vdA=="}}}))
		before := s.Get(inDefault + "secrets/theirs").Get("data")
		patch := s.Create("ManifestPatch", patchOf("Secret", Props{"body": Props{"stringData": Props{"password": "made-up", "port": "1"}}}))
		require.Equal(t, "bWFkZS11cA==", s.Get(inDefault+"secrets/theirs").String("data", "password"))
		require.True(t, patch.In().At("body").Secret())
		require.True(t, patch.MustRefresh().Out().At("body").Secret())
		require.True(t, patch.Out().At("earlierValues").Secret())

		require.NoError(t, patch.Destroy())
		require.Equal(t, before, s.Get(inDefault+"secrets/theirs").Get("data"))
	})
}

func TestAPatchMovesANamespaceToAProjectAndBack(t *testing.T) {
	withTheirs(t, func(s *providertest.Stack, _ func() rancher.Object) {
		const key, path = "field.cattle.io/projectId", "/k8s/clusters/local/api/v1/namespaces/default"
		home, project := s.Get(path).Map("metadata"), s.Create("Project", Props{"clusterId": "local"})
		inputs := patchOf("Namespace", Props{"namespace": nil, "name": "default", "annotations": Props{key: project.ID}})
		patch := s.Create("ManifestPatch", inputs)
		require.Equal(t, project.ID, "local:"+s.Get(path).String("metadata", "labels", key))
		s.Sandbox.Settle()
		patch.MustRefresh().MustBeClean(inputs)
		s.MustInvoke("getNamespace", Props{"projectId": project.ID, "name": "default"})

		require.NoError(t, patch.Destroy())
		require.Equal(t, home.Get("labels"), s.Get(path).Get("metadata", "labels"))
		require.Equal(t, home.String("annotations", key), s.Get(path).String("metadata", "annotations", key))
	})
}

func TestDenyCoversAPatchOfWhatNodesAreBuiltFrom(t *testing.T) {
	withTheirs(t, func(s *providertest.Stack, _ func() rancher.Object) {
		files := Props{"namespace": "fleet-default"}
		s.Create("Manifest", dataPatch(Props{"audit": "first"}).With(files).With(Props{"annotations": Props{"rke.cattle.io/object-authorized-for-clusters": "edge"}}))
		source := Props{"configmap": Props{"name": "theirs", "items": []Props{{"key": "audit", "path": "/etc/audit.yaml"}}}}
		s.Create("ClusterV2", Props{"name": "edge", "kubernetesVersion": stories.Version, "rkeConfig": Props{"machineSelectorFiles": []Props{{"fileSources": []Props{source}}}}})
		inputs := dataPatch(Props{"audit": "second"}).With(files)
		patch := s.Create("ManifestPatch", inputs)
		s.Configure(Props{"disruptionPolicy": "deny"})

		require.ErrorContains(t, patch.Up(dataPatch(Props{"audit": "third"}).With(files)), "allowDisruption")
		require.ErrorContains(t, patch.Destroy(), "allowDisruption")
		another := s.Resource("ManifestPatch", "another")
		require.ErrorContains(t, another.Up(dataPatch(Props{"audit": "third"}).With(files)), "allowDisruption")
		require.Empty(t, another.ID)
		another.MustUp(dataPatch(Props{"unused": "x"}).With(files))
		require.NoError(t, patch.MustUp(inputs.With(Props{"allowDisruption": true})).Destroy())
	})
}

func TestMistakesInAPatch(t *testing.T) {
	t.Parallel()
	const key = "field.cattle.io/projectId"
	namespace := patchOf("Namespace", Props{"namespace": nil, "annotations": Props{key: "local:p-abcde"}})
	providertest.New(t).Catches(t, []providertest.Mistake{
		{Name: "no namespace", Kind: "ManifestPatch", Valid: dataPatch(Props{}), Slip: Props{"namespace": nil}, Fails: "namespace: is required", AsksServer: true},
		{Name: "metadata", Kind: "ManifestPatch", Valid: dataPatch(Props{}), Slip: Props{"body": Props{"metadata": Props{}}}, Fails: "body.metadata: is not part"},
		{Name: "half a project", Kind: "ManifestPatch", Valid: namespace, Slip: Props{"annotations": Props{key: "p-abcde"}}, Fails: "must be the ID of a project"},
	})
}
