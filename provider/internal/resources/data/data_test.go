package data_test

import (
	"encoding/base64"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest/cases"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

type Props = providertest.Props

func encoded(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

func secretPath(namespace, name string) string {
	return "/k8s/clusters/local/api/v1/namespaces/" + namespace + "/secrets/" + name
}

func TestPreviewCatchesDataMistakes(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	secret := Props{"projectId": "local:p-abcde", "data": Props{"password": encoded("made up")}}
	certificate := cases.KeyPair(s).With(Props{"projectId": "local:p-abcde"})
	s.Catches(t, []providertest.Mistake{
		{
			Name: "data that is not encoded", Kind: "Secret", Valid: secret, Slip: Props{"data": Props{"password": "made up!"}},
			Fails: "data.password: must be encoded in base64",
		},
		{
			Name: "a project without its cluster", Kind: "Secret", Valid: secret, Slip: Props{"projectId": "p-abcde"},
			Fails: `projectId: "p-abcde" is not a project's ID, which is <cluster>:<project>`,
		},
		{
			Name: "the key of another certificate", Kind: "Certificate", Valid: certificate, Slip: Props{"key": cases.KeyPair(s)["key"]},
			Fails: "certs: is not a certificate that goes with key",
		},
		{
			Name: "a path as a key", Kind: "ConfigMapV2", Valid: Props{"clusterId": "local", "data": Props{"app.yaml": ""}},
			Slip: Props{"data": Props{"conf/app.yaml": ""}}, Fails: `data: "conf/app.yaml" is not a valid key`,
		},
		{
			Name: "a misspelt policy", Kind: "StorageClassV2", Valid: Props{"clusterId": "local", "k8sProvisioner": "example.com/disk", "reclaimPolicy": "Retain"},
			Slip: Props{"reclaimPolicy": "retain"}, Fails: `reclaimPolicy: "retain" is not one of Delete, Retain; did you mean "Retain"?`,
		},
	})
}

func TestAProjectsTypedSecretsReachItsNamespaces(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	project := Props{"projectId": s.Create("Project", Props{"clusterId": "local"}).ID}
	namespace := s.Create("Namespace", project).ID
	for _, c := range []struct {
		kind, secretType, key string
		inputs                Props
	}{
		{"Secret", "kubernetes.io/ssh-auth", "ssh-privatekey", Props{"type": "kubernetes.io/ssh-auth", "data": Props{"ssh-privatekey": encoded("made up")}}},
		{"Certificate", "kubernetes.io/tls", "tls.key", cases.KeyPair(s)},
		{"Registry", "kubernetes.io/dockerconfigjson", ".dockerconfigjson", Props{"registries": []Props{{"address": "registry.example.com", "username": "robot"}}}},
	} {
		secret := s.Create(c.kind, project.With(c.inputs))
		path := secretPath(namespace, secret.Out().String("name"))
		s.Eventually("the "+c.kind+" is copied", func() bool { return s.Exists(path) })
		require.Equal(t, c.secretType, s.Get(path).String("type"))
		require.NotEmpty(t, s.Get(path).String("data", c.key))

		require.NoError(t, secret.Destroy())
		s.Eventually("the copy is gone", func() bool { return !s.Exists(path) })
	}
}

func TestASecretThatNormanMadeImports(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	project := s.Create("Project", Props{"clusterId": "local"}).ID
	made, err := s.Admin.Post(t.Context(), "/v3/projects/"+project+"/dockercredentials", Props{
		"name": "pull", "description": "By hand", "registries": Props{"registry.example.com": Props{"username": "robot", "password": "made-up-password"}},
	})
	require.NoError(t, err)

	registry, err := s.Import("Registry", project+"."+made.String("id"))

	require.NoError(t, err)
	require.True(t, registry.In().At("registries[0].password").Secret())
	registry.MustRefresh().MustBeClean(Props{
		"projectId": project, "name": "pull", "description": "By hand",
		"registries": []Props{{"address": "registry.example.com", "username": "robot", "password": "made-up-password"}},
	})
	_, err = s.Import("Certificate", project+"."+made.String("id"))
	require.ErrorContains(t, err, "has the type kubernetes.io/dockerconfigjson")
}

func TestASecretKeepsItsTextAndTheEntriesOfOthers(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	with := func(data Props) Props { return Props{"clusterId": "local", "name": s.Name("shared"), "data": data} }
	secret, path := s.Create("SecretV2", with(Props{"old": "first"})), secretPath("default", s.Name("shared"))
	s.Edit(path, Props{"data": Props{"theirs": encoded("kept")}})

	next := with(Props{"file": " línea\r\n", "empty": ""})
	secret.MustUp(next).MustRefresh().MustBeClean(next)

	require.Equal(t, map[string]any{"file": encoded(" línea\r\n"), "empty": "", "theirs": encoded("kept")}, s.Get(path).Get("data"))
	require.True(t, s.MustInvoke("getSecretV2", Props{"clusterId": "local", "name": s.Name("shared")}).At("data").Secret())
}

func TestAnImmutableObjectIsReplaced(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	inputs := Props{"clusterId": "local", "name": s.Name("frozen"), "immutable": true, "data": Props{"colour": "red"}}
	configMap := s.Create("ConfigMapV2", inputs)
	require.Equal(t, "update", configMap.MustPreview(inputs.With(Props{"labels": Props{"team": "web"}})).Step)

	edited := inputs.With(Props{"data": Props{"colour": "blue"}})
	require.True(t, configMap.MustPreview(edited).DeleteFirst)
	require.Equal(t, "blue", configMap.MustUp(edited).Out().String("data.colour"))
}

func TestASecretWaitsForItsClusterAndGoesWithIt(t *testing.T) {
	t.Parallel()
	s := providertest.OnSandbox(t, sandbox.Options{})
	cluster, secret := s.PendingCluster(), s.Resource("SecretV2", "early")
	up := func(password string) func() error {
		return func() error { return secret.Up(Props{"clusterId": cluster, "data": Props{"password": password}}) }
	}
	connect := func() { s.Sandbox.Connect(cluster) }

	require.NoError(t, s.Meanwhile(up("first-password"), "is unavailable", connect), "while it is provisioned")
	s.Sandbox.Disconnect(cluster)
	require.NoError(t, s.Meanwhile(up("second-password"), "is unavailable", connect), "while it is updated")

	_, err := s.Admin.Delete(t.Context(), "/v3/clusters/"+cluster)
	require.NoError(t, err)
	s.Sandbox.Settle()
	require.Empty(t, secret.MustRefresh().ID)
	require.ErrorContains(t, up("third-password")(), "does not exist", "a cluster that is gone is not waited for")
}

func TestALookupInANamespaceHonoursTheProject(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	project, other := s.Create("Project", Props{"clusterId": "local"}).ID, s.Create("Project", Props{"clusterId": "local"}).ID
	place := Props{"projectId": project, "namespaceId": s.Create("Namespace", Props{"projectId": project}).ID, "name": "login"}
	secret := s.Create("Secret", place.With(Props{"data": Props{"password": encoded("made up")}}))

	require.Equal(t, secret.ID, s.MustInvoke("getSecret", place).String("id"))
	_, err := s.Invoke("getSecret", place.With(Props{"projectId": other}))
	require.ErrorContains(t, err, `is not in the project "`+other+`"`)
}
