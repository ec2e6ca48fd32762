package disruption_test

import (
	"encoding/base64"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

const (
	everyNode = `restart the etcd, control-plane and worker nodes in the cluster "edge", `
	later     = "the next time that Rancher looks at it"
	filesKey  = "rke.cattle.io/object-authorized-for-clusters"
)

var deny = Props{"disruptionPolicy": "deny"}

func inWorkspace(name string, data Props) Props {
	return Props{"clusterId": "local", "namespace": "fleet-default", "name": name, "data": data}
}

var withLogin = Props{"rkeConfig.registries.configs[0]": Props{"hostname": "registry.example.com", "authConfigSecretName": "login"}}

func fileFrom(source, name string, items ...Props) Props {
	return Props{"rkeConfig.machineSelectorFiles[0].fileSources[0]." + source: Props{"name": name, "items": items}}
}

func item(key string, dynamic bool) Props {
	return Props{"key": key, "path": "/etc/" + key, "dynamic": dynamic}
}

// mustRefuse expects a preview and an up to fail in these words, and to write nothing.
func mustRefuse(s *Stack, r *Resource, inputs Props, words string) {
	s.T.Helper()
	s.Sandbox.ResetRequests()
	_, err := r.Preview(inputs)
	require.ErrorContains(s.T, err, words)
	require.ErrorContains(s.T, r.Up(inputs), words)
	require.Empty(s.T, s.Changes())
}

func TestDenyCoversWhatANodesFilesAreBuiltFrom(t *testing.T) {
	s := onSandbox(t)
	s.Configure(deny)
	store := Props{"s3CredentialConfig": Props{"accessKey": "made-up-access", "secretKey": "first-value"}}
	maker := Props{"amazonec2CredentialConfig": Props{"accessKey": "made-up-access", "secretKey": "first-value"}}
	login := inWorkspace("login", Props{"username": "pull", "password": "first-value"}).With(Props{"type": "kubernetes.io/basic-auth"})
	file := inWorkspace("file", Props{"content": "first-value", "live": "a", "spare": "a"}).With(Props{"annotations": Props{filesKey: "edge"}})
	backups, machines := s.Create("CloudCredential", store), s.Create("CloudCredential", maker)
	logins, files := s.Create("SecretV2", login), s.Create("SecretV2", file)
	s.Create("ClusterV2", custom(s, withLogin.With(fileFrom("secret", "file", item("content", false), item("live", true))).With(Props{
		"cloudCredentialSecretName": machines.ID,
		"rkeConfig.etcd.s3Config":   Props{"endpoint": "s3.example.com", "bucket": "snapshots", "cloudCredentialName": backups.ID},
	})))

	const etcd = `: this change will restart the etcd nodes in the cluster "edge", ` + later
	mustRefuse(s, backups, edited(store, Props{"s3CredentialConfig.secretKey": "second-value"}), "s3CredentialConfig.secretKey"+etcd)
	mustRefuse(s, backups, edited(store, Props{"s3CredentialConfig.defaultSkipSslVerify": true}), "defaultSkipSslVerify"+etcd)
	mustRefuse(s, logins, edited(login, Props{"data.password": "second-value"}), "data.password: this change will "+everyNode+later)
	mustRefuse(s, files, edited(file, Props{"data.content": "second-value"}), "data.content: this change will "+everyNode+"at once")

	s.Log.Reset()
	machines.MustUp(edited(maker, Props{"amazonec2CredentialConfig.secretKey": "second-value"}))
	backups.MustUp(edited(store, Props{"description": "Backups", "s3CredentialConfig.defaultBucket": "overridden"}))
	files.MustUp(edited(file, Props{"labels.tier": "gold", "data.live": "b", "data.spare": "b"}))
	require.Empty(t, s.Log.Warnings())

	logins.MustPreview(edited(login, Props{"data.password": unknown}))
	require.Equal(t, "data.password: is not known yet, and may "+everyNode+later, s.Log.Warnings())

	s.Edit("/k8s/clusters/local/api/v1/namespaces/fleet-default/secrets/login", Props{"data": Props{"password": "YnkgaGFuZA=="}})
	mustRefuse(s, logins, edited(login, Props{"labels.tier": "gold"}), "data.password: was changed outside the program")
	logins.MustUp(edited(login, Props{"data.password": "second-value", "allowDisruption": true}))
}

func TestTheDeleteOfASourceIsJudgedToo(t *testing.T) {
	s := onSandbox(t)
	s.Configure(deny)
	locked := inWorkspace("audit", Props{"policy": "a", "spare": "a"}).With(Props{"immutable": true})
	source := s.Create("ConfigMapV2", locked)
	cluster := s.Create("ClusterV2", custom(s, fileFrom("configmap", "audit", item("policy", false))))

	require.ErrorContains(t, source.Destroy(), `deleting it will keep Rancher from configuring the nodes of the cluster "edge"`)
	mustRefuse(s, source, edited(locked, Props{"data.policy": "b"}), "data.policy: this change will "+everyNode)
	require.Equal(t, "replace", source.MustPreview(edited(locked, Props{"data.spare": "b"})).Step)
	source.MustUp(edited(locked, Props{"data.spare": "b"}))
	source.MustUp(edited(locked, Props{"data.policy": "b", "allowDisruption": true}))
	source.MustUp(edited(locked, Props{"data.policy": "b"}))

	require.ErrorContains(t, source.Destroy(), "set allowDisruption")
	require.NoError(t, cluster.Destroy())
	require.NoError(t, source.Destroy())
}

func TestAManifestsStringDataFeedsNodesToo(t *testing.T) {
	s := onSandbox(t)
	s.Configure(deny)
	const cloudKey = "v2prov-secret-authorized-for-cluster"
	secret := Props{
		"clusterId": "local", "apiVersion": "v1", "kind": "Secret", "namespace": "default", "name": "cloud",
		"annotations": Props{cloudKey: "edge"}, "body": Props{"stringData": Props{"credential": "first-value", "spare": "a"}},
	}
	source := s.Create("Manifest", secret)
	s.Create("ClusterV2", custom(s, Props{"rkeConfig.machineSelectorConfigs[0].config": "cloud-provider-config: secret://default:cloud"}))

	mustRefuse(s, source, edited(secret, Props{"body.stringData.credential": "second-value"}), everyNode)
	source.MustUp(edited(secret, Props{"body.stringData.spare": "b"}))
}

func TestAProjectsSecretFeedsTheWorkspacesInThatProject(t *testing.T) {
	s := onSandbox(t)
	s.Configure(deny)
	project := s.Create("Project", Props{"clusterId": "local", "name": "fleet"})
	with := func(password string) Props {
		return Props{"projectId": project.ID, "name": "login", "data": Props{"password": base64.StdEncoding.EncodeToString([]byte(password))}}
	}
	source := s.Create("Secret", with("first-value"))
	s.Create("ClusterV2", custom(s, withLogin))
	source.MustUp(with("second-value"))

	s.Edit("/k8s/clusters/local/api/v1/namespaces/fleet-default", Props{"metadata": Props{"annotations": Props{"field.cattle.io/projectId": project.ID}}})
	s.Configure(nil)
	mustRefuse(s, source, with("third-value"), everyNode)
}

func TestThePullSecretOfTheDefaultRegistryFeedsEveryCluster(t *testing.T) {
	s := onSandbox(t)
	secret := inWorkspace("pull", Props{".dockerconfigjson": "{}"}).With(Props{"namespace": "cattle-system"})
	source := s.Create("SecretV2", secret)
	s.Create("ClusterV2", custom(s, nil))
	s.Create("Setting", Props{"name": "system-default-registry", "value": "registry.example.com"})
	s.Create("Setting", Props{"name": "system-default-registry-pull-secrets", "value": "other, pull"})

	s.Configure(deny)
	mustRefuse(s, source, secret.With(Props{"data": Props{".dockerconfigjson": `{"auths": {}}`}}), everyNode)
}

func TestAStandardUserIsJudgedByTheClustersThatTheySee(t *testing.T) {
	admin := onSandbox(t)
	admin.Create("ClusterV2", custom(admin, Props{"name": "foreign"}))
	s := admin.AsStandardUser().With(deny)
	login, plain := inWorkspace("login", Props{"password": "a"}), inWorkspace("plain", Props{"password": "a"})
	logins, plains := s.Create("SecretV2", login), s.Create("SecretV2", plain)
	s.Create("ClusterV2", custom(s, withLogin))
	change := Props{"data.password": "b"}

	s.Log.Reset()
	plains.MustUp(edited(plain, change))
	require.Empty(t, s.Log.Warnings())
	mustRefuse(s, logins, edited(login, change), everyNode)
	require.ErrorContains(t, plains.Up(plain.With(Props{"annotations": Props{filesKey: "foreign"}})), `the cluster "foreign", which this user cannot see`)
}

func TestASecretOutsideTheWorkspacesCostsNoRequestOfItsOwn(t *testing.T) {
	s := onSandbox(t)
	_, err := s.Admin.Post(t.Context(), "/k8s/clusters/local/api/v1/namespaces", Props{"apiVersion": "v1", "kind": "Namespace", "metadata": Props{"name": "shop"}})
	require.NoError(t, err)
	for namespace, shared := range map[string]int{"default": 0, "kube-public": 0, "shop": 1} {
		s.Configure(deny)
		var paths []string
		for _, name := range []string{"first", "second"} {
			secret := inWorkspace(name, Props{"password": "a"}).With(Props{"namespace": namespace})
			source := s.Create("SecretV2", secret)
			s.Sandbox.ResetRequests()
			source.MustPreview(edited(secret, Props{"data.password": "b"}))
			for _, request := range s.Sandbox.Requests() {
				paths = append(paths, request.Path)
			}
		}
		require.Len(t, paths, shared, namespace)
	}
}

func TestOneStalledRequestHidesNoLaterWarning(t *testing.T) {
	inFakeTime(t, func(s *Stack) {
		login := inWorkspace("login", Props{"password": "a"})
		source := s.Create("SecretV2", login)
		s.Create("ClusterV2", custom(s, withLogin))
		s.Configure(nil)
		s.Log.Reset()
		s.Sandbox.Inject(sandbox.Fault{Kind: sandbox.Hang, Path: "provisioning.cattle.io"})

		for range 2 {
			source.MustPreview(edited(login, Props{"data.password": "b"}))
		}
		first, second, _ := strings.Cut(s.Log.Warnings(), "\n")
		require.Contains(s.T, first, "cannot tell whether the change disturbs machines")
		require.Contains(s.T, second, everyNode)
	})
}

func TestATakeOverIsJudgedAsAnUpdate(t *testing.T) {
	s := onSandbox(t)
	store := Props{"name": "backups", "s3CredentialConfig": Props{"accessKey": "made-up-access", "secretKey": "first-value"}}
	s3 := Props{"endpoint": "s3.example.com", "bucket": "snapshots", "cloudCredentialName": s.Create("CloudCredential", store).ID}
	inputs := custom(s, Props{"rkeConfig.etcd.s3Config": s3})
	s.Create("ClusterV2", inputs)
	other := s.With(deny.With(Props{"adoptExisting": true}))

	mustRefuse(other, other.Resource("CloudCredential", "twin"), store, "s3CredentialConfig.secretKey: this change will restart the etcd nodes")
	mustRefuse(other, other.Resource("ClusterV2", "twin"), edited(inputs, Props{"kubernetesVersion": newer}), "kubernetesVersion: this change will restart")
	other.Configure(nil)
	other.Create("ClusterV2", edited(inputs, Props{"labels.tier": "gold"}))
}
