package clusters_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusters"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

type (
	Props    = providertest.Props
	Stack    = providertest.Stack
	Resource = providertest.Resource
)

const (
	version   = "v1.34.3+rke2r1"
	newer     = "v1.35.1+rke2r1"
	authority = "-----BEGIN CERTIFICATE-----\nbWFkZSB1cA==\n-----END CERTIFICATE-----\n"
)

var unknown = providertest.Unknown

// anywhere returns a stack for a story that a real Rancher without nodes can tell too.
func anywhere(t *testing.T) *Stack {
	if !providertest.OnRealRancher() {
		t.Parallel()
	}
	return providertest.New(t)
}

func onSandbox(t *testing.T) *Stack {
	t.Parallel()
	return providertest.OnSandbox(t, sandbox.Options{})
}

// asEachUser tells a story as the administrator, and as a standard user.
func asEachUser(t *testing.T, story func(t *testing.T, s *Stack)) {
	t.Run("admin", func(t *testing.T) { story(t, anywhere(t)) })
	t.Run("standard user", func(t *testing.T) { story(t, anywhere(t).AsStandardUser()) })
}

func inFakeTime(t *testing.T, story func(s *Stack)) {
	t.Parallel()
	providertest.InFakeTime(t, sandbox.Options{}, story)
}

// edited returns inputs with values set at Pulumi's paths, such as `rkeConfig.machinePools[1].name`. Nil drops one.
func edited(inputs, changes Props) Props {
	root := resource.NewProperty(resource.ToResourcePropertyMap(inputs.Map()))
	values := resource.ToResourcePropertyMap(changes.Map())
	for _, text := range slices.Sorted(maps.Keys(changes)) {
		path, err := resource.ParsePropertyPath(text)
		if _, fits := path.Add(root, values[resource.PropertyKey(text)]); err != nil || !fits {
			panic("cannot set " + text)
		}
	}
	return providertest.PropsOf(resource.FromResourcePropertyMap(root.ObjectValue()))
}

// custom declares a cluster that machines join by command.
func custom(s *Stack, changes Props) Props {
	return edited(Props{"name": s.Name("edge"), "kubernetesVersion": version}, changes)
}

func pool(name, config string, quantity int, roles ...string) Props {
	declared := Props{"name": name, "quantity": quantity, "machineConfig": Props{"kind": "DigitaloceanConfig", "name": config}}
	for _, role := range roles {
		declared[role] = true
	}
	return declared
}

// withPools declares a cluster of the pools servers and workers, on machine configs that need not exist.
func withPools(s *Stack, changes Props) Props {
	return edited(custom(s, Props{"rkeConfig.machinePools": []Props{
		pool("servers", "small", 3, "etcdRole", "controlPlaneRole"), pool("workers", "large", 5, "workerRole"),
	}}), changes)
}

func pathOf(cluster *Resource) string {
	namespace, name, _ := strings.Cut(cluster.ID, "/")
	return clusters.Provisioned(namespace, name).ObjectPath()
}

func specOf(s *Stack, cluster *Resource) rancher.Object { return s.Get(pathOf(cluster)).Map("spec") }

func awaitObject(s *Stack, path string, holds func(rancher.Object) bool) {
	s.T.Helper()
	s.Eventually(path+" has changed", func() bool { return holds(s.Get(path)) })
}

// settle waits until Rancher has made its own edits to a cluster.
func settle(s *Stack, cluster *Resource) {
	s.T.Helper()
	awaitObject(s, pathOf(cluster), func(live rancher.Object) bool {
		return live.Int("status", "observedGeneration") == live.Int("metadata", "generation")
	})
}

// mustStayClean previews before and after a refresh.
func mustStayClean(s *Stack, cluster *Resource, inputs Props) {
	s.T.Helper()
	settle(s, cluster)
	cluster.MustBeClean(inputs)
	cluster.MustRefresh().MustBeClean(inputs)
}

// tokensFor lists the tokens that were made for the kubeconfigs of a cluster.
func tokensFor(s *Stack, cluster string) (ids []string) {
	s.T.Helper()
	tokens, err := s.Admin.List(s.T.Context(), "/v3/tokens")
	require.NoError(s.T, err)
	for _, token := range tokens {
		if token.String("description") == "Kubeconfig for "+cluster {
			ids = append(ids, token.String("id"))
		}
	}
	return ids
}

// unready keeps a cluster with pools from waiting for machines, which a real Rancher without a cloud never makes.
var unready = Props{"waitFor": "created"}
