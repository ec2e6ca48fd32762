package machines_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

type Props = providertest.Props

var awsKeys = Props{"accessKey": "MADEUPACCESSKEY", "secretKey": "made-up-secret"}

// stored returns the fields of a credential as its driver gets them.
func stored(s *providertest.Stack, credential *providertest.Resource) map[string]string {
	secret := s.Get("/k8s/clusters/local/api/v1/namespaces/cattle-global-data/secrets/" + strings.TrimPrefix(credential.ID, "cattle-global-data:"))
	fields := map[string]string{}
	for key := range secret.Map("data") {
		value, err := shape.FromBase64(secret.String("data", key))
		require.NoError(s.T, err)
		if _, field, _ := strings.Cut(key, "-"); len(value) > 0 {
			fields[field] = string(value)
		}
	}
	return fields
}

func TestAnAWSSessionTokenRotates(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	with := func(changes Props) Props { return Props{"amazonec2CredentialConfig": awsKeys.With(changes)} }
	credential := s.Create("CloudCredential", with(Props{"sessionToken": "first-session"}))
	require.Equal(t, "first-session", stored(s, credential)["sessionToken"])

	rotated := with(Props{"accessKey": "MADEUPOTHERKEY", "secretKey": "other-secret", "sessionToken": "second-session"})
	require.Equal(t, "update", credential.MustPreview(rotated).Step, "the ID stays, so no pool changes")
	credential.MustUp(rotated).MustRefresh().MustBeClean(rotated)
	require.Equal(t, map[string]string{"accessKey": "MADEUPOTHERKEY", "secretKey": "other-secret", "sessionToken": "second-session"}, stored(s, credential))
	require.True(t, credential.Out().At("amazonec2CredentialConfig.sessionToken").Secret())

	credential.MustUp(with(nil))
	require.NotContains(t, stored(s, credential), "sessionToken")
}

func TestACredentialIsLookedUpByItsExactName(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	s.Create("CloudCredential", Props{"name": s.Name("aws") + "-old", "amazonec2CredentialConfig": awsKeys})
	credential := s.Create("CloudCredential", Props{"name": s.Name("aws"), "amazonec2CredentialConfig": awsKeys})

	found := s.MustInvoke("getCloudCredential", Props{"name": s.Name("aws")})

	require.Equal(t, credential.ID, found.String("id"))
	require.Equal(t, "amazonec2", found.String("driver"))
}

func TestSupplyingTheKeyOfAnImportedCredentialIsAnUpdate(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	program := Props{"name": s.Name("aws"), "amazonec2CredentialConfig": awsKeys}
	credential := s.Create("CloudCredential", program)

	imported, err := s.Import("CloudCredential", credential.ID+".amazonec2")
	require.NoError(t, err)
	renamed := providertest.PropsOf(imported.Inputs).With(Props{"description": "Imported"})
	imported.MustUp(renamed)
	require.Equal(t, "made-up-secret", stored(s, credential)["secretKey"], "the blank that an import leaves is never sent")

	require.Equal(t, "update", imported.MustPreview(renamed.With(program)).Step)
}

func TestAnotherDriverReplacesACredential(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	credential := s.Create("CloudCredential", Props{"amazonec2CredentialConfig": awsKeys})
	require.Equal(t, "replace", credential.MustPreview(Props{"digitaloceanCredentialConfig": Props{"accessToken": "made-up-token"}}).Step)
}

func TestDeletingACredentialOutlastsA500AndThenA422(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	credential := s.Create("CloudCredential", Props{"amazonec2CredentialConfig": awsKeys})
	const clusters = "/k8s/clusters/local/apis/provisioning.cattle.io/v1/namespaces/fleet-default/clusters"
	_, err := s.Admin.Post(t.Context(), clusters, Props{
		"apiVersion": "provisioning.cattle.io/v1", "kind": "Cluster", "metadata": Props{"name": s.Name("user")},
		"spec": Props{"cloudCredentialSecretName": credential.ID},
	})
	require.NoError(t, err)
	s.Eventually("Rancher knows the cluster", func() bool { return s.Get(clusters+"/"+s.Name("user")).String("status", "clusterName") != "" })
	if s.Sandbox != nil {
		s.Sandbox.Inject(sandbox.CredentialIndexFault())
	}
	path := "/v3/cloudcredentials/" + credential.ID

	require.NoError(t, s.Meanwhile(credential.Destroy, "currently referenced by", func() {
		_, err := s.Admin.Delete(t.Context(), clusters+"/"+s.Name("user"))
		require.NoError(t, err)
	}))

	require.False(t, s.Exists(path))
	if s.Sandbox != nil {
		require.Contains(t, s.Log.All(), "by-cloud-cred")
	}
}

func TestAnyOther500KeepsTheCredential(t *testing.T) {
	t.Parallel()
	s := providertest.OnSandbox(t, sandbox.Options{})
	credential := s.Create("CloudCredential", Props{"amazonec2CredentialConfig": awsKeys})
	s.Sandbox.Inject(sandbox.Fault{Method: http.MethodDelete, Status: 500, Body: `{"type": "error", "code": "ServerError", "message": "disk full"}`})

	require.ErrorContains(t, credential.Destroy(), "disk full")
	require.NotEmpty(t, credential.ID)
}

func TestAnUnchangedSessionTokenIsNotWrittenAgain(t *testing.T) {
	t.Parallel()
	s := providertest.OnSandbox(t, sandbox.Options{})
	inputs := Props{"amazonec2CredentialConfig": awsKeys.With(Props{"sessionToken": "first-session"})}
	credential := s.Create("CloudCredential", inputs)
	s.Sandbox.ResetRequests()

	credential.MustUp(inputs.With(Props{"description": "Machines"}))

	require.Len(t, s.Changes(), 1)
	require.Equal(t, "first-session", stored(s, credential)["sessionToken"])
}

func TestAHarvesterCredentialNeedsATokenOfItsOwn(t *testing.T) {
	t.Parallel()
	s := providertest.OnSandbox(t, sandbox.Options{})
	from := func(lookup Props) Props {
		host := s.MustInvoke("getCluster", lookup.With(Props{"name": "local"}))
		return Props{"harvesterCredentialConfig": Props{"clusterType": "imported", "clusterId": "local", "kubeconfigContent": host.String("kubeConfig")}}
	}
	credential, borrowed := s.Resource("CloudCredential", "harvester"), from(Props{})
	s.Sandbox.ResetRequests()
	require.ErrorContains(t, credential.Up(borrowed), "harvesterCredentialConfig.kubeconfigContent: holds the provider's own token")
	require.Empty(t, s.Changes())

	credential.MustUp(from(Props{"generateKubeConfig": true}))
	require.Contains(t, s.Log.Warnings(), "Rancher does not keep this token alive")
}

func TestATokenThatIsStoredAlreadyOnlyWarns(t *testing.T) {
	t.Parallel()
	s := providertest.OnSandbox(t, sandbox.Options{})
	token := s.Create("Token", Props{}).Out().String("token")
	inputs := Props{"digitaloceanCredentialConfig": Props{"accessToken": token}}
	credential := s.Create("CloudCredential", inputs)

	s.Configure(Props{"tokenKey": token})
	credential.MustBeClean(inputs)
	require.Contains(t, s.Log.Warnings(), "accessToken: holds the provider's own token")
}
