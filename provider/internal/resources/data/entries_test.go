package data_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

const keystore = "/u3+7QACa2V5/4A="

func TestAnImportedKeystoreSurvivesARename(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	name, renamed := s.Name("jks"), s.Name("jks2")
	s.Create("SecretV2", Props{"clusterId": "local", "name": name, "data": Props{"alias": "web"}, "binaryData": Props{"k": keystore}})

	secret, err := s.Import("SecretV2", "local.default/"+name)
	require.NoError(t, err)
	require.Equal(t, map[string]any{"alias": "web"}, secret.In().Plain("data"))
	require.Equal(t, map[string]any{"k": keystore}, secret.In().Plain("binaryData"))
	require.True(t, secret.In().At("binaryData").Secret())
	require.Equal(t, keystore, s.MustInvoke("getSecretV2", Props{"clusterId": "local", "name": name}).String("binaryData.k"))

	secret.MustUp(providertest.PropsOf(secret.Inputs).With(Props{"name": renamed}))
	require.Equal(t, keystore, s.Get(secretPath("default", renamed)).String("data", "k"))
	require.NoError(t, secret.Destroy())
}

func TestAnEntryMovesBetweenTextAndBytes(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	place := Props{"clusterId": "local", "name": s.Name("moving"), "data": Props{"other": ""}}
	secret := s.Create("SecretV2", place)
	for _, step := range []struct {
		entries Props
		stored  any
	}{
		{Props{"binaryData": Props{"k": keystore}}, keystore},
		{Props{"data": Props{"k": ""}}, ""},
		{Props{"binaryData": Props{"k": encoded("text")}}, encoded("text")},
		{Props{"data": Props{"k": "text"}}, encoded("text")},
		{Props{"data": Props{"k": "a real \ufffd"}}, encoded("a real \ufffd")},
		{Props{"binaryData": Props{"k": keystore}}, keystore},
		{Props{}, nil},
	} {
		inputs := place.With(step.entries)
		secret.MustUp(inputs).MustRefresh().MustBeClean(inputs)
		require.Equal(t, step.stored, s.Get(secretPath("default", s.Name("moving"))).Get("data", "k"), "with %v", step.entries)
	}
	_, err := secret.Preview(place.With(Props{"binaryData": Props{"other": keystore}}))
	require.ErrorContains(t, err, `binaryData: "other" is a key of data too`)
}

func TestTextThatAnEarlierImportDamagedIsNeverWritten(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	place, path := Props{"clusterId": "local", "name": s.Name("jks")}, secretPath("default", s.Name("jks"))
	damaged := place.With(Props{"data": Props{"k": "\ufffd\x00\x02key\ufffd"}})
	secret := s.Create("SecretV2", damaged)
	s.Edit(path, Props{"data": Props{"k": keystore}})

	secret.MustRefresh().MustBeClean(damaged)
	require.Equal(t, keystore, secret.Out().String("binaryData.k"))
	secret.MustUp(damaged.With(Props{"labels": Props{"team": "web"}}))
	require.ErrorContains(t, secret.Up(damaged.With(Props{"name": s.Name("jks2")})), "Move it to binaryData")
	_, err := s.Resource("SecretV2", "forced").Preview(damaged)
	require.ErrorContains(t, err, "Move it to binaryData", "a forced replacement")

	secret.MustUp(place.With(Props{"binaryData": Props{"k": keystore}}))
	require.Equal(t, keystore, s.Get(path).String("data", "k"))
}

func TestALoginThatIsNotTextKeepsItsBytes(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	project := s.Create("Project", Props{"clusterId": "local"}).ID
	with := func(password string) Props {
		return Props{"projectId": project, "registries": []Props{{"address": "ours.example.com", "username": "robot", "password": password}}}
	}
	registry, theirs := s.Create("Registry", with("first-password")), `"theirs.example.com":{"auth":"`+encoded("robot:gr\xf6\xdfe")+`"}`
	path := secretPath(registry.Out().String("storageNamespace"), registry.Out().String("name"))
	s.Edit(path, Props{"data": Props{".dockerconfigjson": encoded(`{"auths":{` + theirs + `}}`)}})

	registry.MustUp(with("second-password"))

	file, err := shape.FromBase64(s.Get(path).String("data", ".dockerconfigjson"))
	require.NoError(t, err)
	require.Contains(t, string(file), theirs)
	_, err = s.Import("Registry", project+"."+registry.ID)
	require.ErrorContains(t, err, "import the secret as a Secret")
}
