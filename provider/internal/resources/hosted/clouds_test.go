package hosted_test

import (
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

func TestAnImportedCloudClusterSendsOnlyWhatIsDeclared(t *testing.T) {
	s := onSandbox(t)
	credential := eksBlock(s)["cloudCredentialId"]
	for wire, c := range map[string]struct {
		block Props
		sent  string
	}{
		"eksConfig": {Props{"cloudCredentialId": credential, "region": "eu-west-1"}, "amazonCredentialSecret displayName imported region"},
		"aksConfig": {
			Props{"cloudCredentialId": credential, "resourceGroup": "shop", "resourceLocation": "westeurope"},
			"azureCredentialSecret clusterName imported resourceGroup resourceLocation",
		},
		"gkeConfig": {
			Props{"googleCredentialSecret": credential, "name": "shop", "projectId": "made-up", "zone": "europe-west1-b"},
			"clusterName googleCredentialSecret imported projectID zone",
		},
	} {
		s.Sandbox.ResetRequests()
		s.Create("Cluster", Props{wire + "V2": c.block.With(Props{"imported": true})})

		var body rancher.Object
		require.NoError(t, json.Unmarshal([]byte(s.Changes()[0].Body), &body))
		assert.Equal(t, strings.Fields(c.sent), slices.Sorted(maps.Keys(body.Map(wire))))
	}
}

func TestAnUpdateOfAnImportedCloudClusterLeavesTheRestUnmanaged(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	block := eksBlock(s).With(Props{"imported": true, "kubernetesVersion": nil})
	cluster := s.Create("Cluster", onEKS(s, block))

	cluster.MustUp(onEKS(s, block.With(Props{"tags": Props{"team": "payments"}})))

	// Norman shows defaults that the cluster does not hold.
	stored := s.Get("/k8s/clusters/local/apis/management.cattle.io/v3/clusters/"+cluster.ID).Map("spec", "eksConfig")
	assert.Equal(t, "payments", stored.String("tags", "team"))
	for _, field := range []string{"nodeGroups", "loggingTypes", "publicAccess", "privateAccess", "publicAccessSources", "kubernetesVersion"} {
		assert.Nil(t, stored[field], field)
	}
}

func TestNodeGroupsMatchByNameAndKeepTheirLiveSize(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	block, system, apps := eksBlock(s), Props{"name": "system"}, Props{"name": "apps", "maxSize": 9}
	with := func(groups ...Props) Props { return onEKS(s, block.With(Props{"nodeGroups": groups})) }
	groups := func(cluster *providertest.Resource) []rancher.Object {
		return live(s, cluster).List("eksConfig", "nodeGroups")
	}
	cluster := s.Create("Cluster", with(system, apps))
	scaled := live(s, cluster).Map("eksConfig")
	assert.EqualValues(t, 2, scaled.List("nodeGroups")[1]["desiredSize"])
	scaled.List("nodeGroups")[1]["desiredSize"] = 7
	edit(s, cluster, Props{"eksConfig": scaled})
	before := groups(cluster)

	cluster.MustRefresh().MustBeClean(with(apps, system))
	grown := with(system, Props{"name": "logs"}, apps)
	assert.Equal(t, []string{"eksConfigV2.nodeGroups[1]"}, cluster.MustPreview(grown).Paths())
	cluster.MustUp(grown)

	require.Len(t, groups(cluster), 3)
	assert.Subset(t, groups(cluster), before)
	assert.EqualValues(t, 7, before[1]["desiredSize"])
}

func TestNodeGroupsWithoutAVersionFollowTheControlPlane(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	block := eksBlock(s).With(Props{"nodeGroups": []Props{{"name": "follows"}, {"name": "pinned", "version": "1.33"}}})
	cluster := s.Create("Cluster", onEKS(s, block))

	cluster.MustUp(onEKS(s, block.With(Props{"kubernetesVersion": "1.34"})))

	assert.Equal(t, []string{"1.34", "1.33"}, rancher.Pluck(live(s, cluster).List("eksConfig", "nodeGroups"), "version"))
}

func TestOnlyWhatACloudCannotChangeReplacesACluster(t *testing.T) {
	s := onSandbox(t)
	block := eksBlock(s).With(Props{"serviceRole": "eks-service"})
	inputs := onEKS(s, block)
	cluster := s.Create("Cluster", inputs)
	edit(s, cluster, Props{"eksConfig": Props{"serviceRole": "arn:aws:iam::123456789012:role/eks-service"}}) // as Rancher does
	cluster.MustRefresh()

	for name, c := range map[string]struct {
		inputs Props
		step   string
	}{
		"the cloud's own spelling": {inputs, "same"},
		"a fixed field dropped":    {onEKS(s, block.With(Props{"serviceRole": nil})), "same"},
		"a new name in Rancher":    {inputs.With(Props{"name": "renamed"}), "update"},
		"another credential":       {onEKS(s, block.With(Props{"cloudCredentialId": providertest.Unknown})), "update"},
		"an unknown block":         {inputs.With(Props{"eksConfigV2": providertest.Unknown}), "update"},
		"another region":           {onEKS(s, block.With(Props{"region": "us-east-1"})), "replace"},
		"no cloud":                 {inputs.With(Props{"eksConfigV2": nil}), "replace"},
	} {
		assert.Equal(t, c.step, cluster.MustPreview(c.inputs).Step, name)
	}

	cluster.MustUp(inputs.With(Props{"name": "renamed"}))
	assert.Equal(t, "shop", live(s, cluster).String("eksConfig", "displayName"), "the name in EKS stays")
}

func TestAClusterThatTimesOutStaysInStateAndIsResumed(t *testing.T) {
	providertest.InFakeTime(t, sandbox.Options{}, func(s *Stack) {
		inputs := Props{"name": "shop", "eksConfigV2": eksBlock(s).With(Props{"nodeGroups": []Props{{"name": "general"}}})}
		s.Sandbox.HoldCluster("shop")
		cluster := s.Resource("Cluster", "shop")
		cluster.Timeout = time.Minute

		require.ErrorContains(s.T, cluster.Up(inputs), "Waiting on eks crd to be initialized")
		id := cluster.ID
		require.NotEmpty(s.T, id)

		s.Sandbox.ReleaseCluster("shop")
		cluster.MustUp(inputs).MustBeClean(inputs)
		assert.Equal(s.T, id, cluster.ID)
		for _, name := range []string{"kubeConfig", "defaultProjectId", "clusterRegistrationToken.token"} {
			assert.NotEmpty(s.T, cluster.Out().String(name), name)
		}
	})
}

func TestACloudsRefusalEndsTheWaitAtOnce(t *testing.T) {
	providertest.InFakeTime(t, sandbox.Options{}, func(s *Stack) {
		s.Sandbox.FailProvisioning("shop", "the VPC limit is reached")
		cluster, started := s.Resource("Cluster", "shop"), time.Now()

		require.ErrorContains(s.T, cluster.Up(Props{"name": "shop", "eksConfigV2": eksBlock(s)}), "the VPC limit is reached")
		assert.NotEmpty(s.T, cluster.ID)
		assert.Less(s.T, time.Since(started), 30*time.Second)
	})
}

func TestAnOKEClusterNeedsItsDriver(t *testing.T) {
	s := onSandbox(t)
	err := s.Resource("Cluster", "shop").Up(Props{"okeConfig": Props{
		"tenancyId": "a", "compartmentId": "b", "region": "eu-frankfurt-1", "kubernetesVersion": "v1.34.1", "nodeImage": "c", "nodeShape": "d",
	}})
	require.ErrorContains(t, err, "okeConfig: the cluster driver oraclecontainerengine is not active")
	assert.False(t, slices.ContainsFunc(s.Changes(), func(r sandbox.Request) bool { return r.Method == http.MethodPost }))
}

func TestAnUpgradeSkipsAnIgnoredNodeGroupThatIsGone(t *testing.T) {
	s := onSandbox(t)
	block := eksBlock(s).With(Props{"nodeGroups": []Props{{"name": "stays"}, {"name": "goes"}}})
	cluster := s.Create("Cluster", onEKS(s, block))
	shrunk := live(s, cluster).Map("eksConfig")
	shrunk.Set(shrunk.List("nodeGroups")[:1], "nodeGroups")
	edit(s, cluster, Props{"eksConfig": shrunk})

	cluster.IgnoreChanges = []string{"eksConfigV2.nodeGroups"}
	cluster.MustUp(onEKS(s, block.With(Props{"kubernetesVersion": "1.34"})))

	assert.Equal(t, []string{"1.34"}, rancher.Pluck(live(s, cluster).List("eksConfig", "nodeGroups"), "version"))
}

func TestAResumedUpdateDoesNotClearABlockAgain(t *testing.T) {
	providertest.InFakeTime(t, sandbox.Options{}, func(s *Stack) {
		open := Props{
			"googleCredentialSecret": eksBlock(s)["cloudCredentialId"], "name": "shop", "projectId": "made-up", "zone": "europe-west1-b",
			"kubernetesVersion": "1.34.1-gke.100",
		}
		limited := open.With(Props{"masterAuthorizedNetworksConfig": Props{"enabled": true, "cidrBlocks": []Props{{"cidrBlock": "192.0.2.0/24"}}}})
		s.Sandbox.HoldCluster("shop")
		cluster := s.Create("Cluster", Props{"name": "shop", "waitFor": "created", "gkeConfigV2": limited})
		inputs := Props{"name": "shop", "gkeConfigV2": open}
		cluster.Timeout = time.Minute
		require.ErrorContains(s.T, cluster.Up(inputs), "timed out")

		s.Sandbox.ReleaseCluster("shop")
		s.Sandbox.ResetRequests()
		cluster.MustUp(inputs).MustBeClean(inputs)

		assert.Empty(s.T, s.Changes())
		networks := live(s, cluster).Map("gkeConfig", "masterAuthorizedNetworks")
		assert.False(s.T, networks.Bool("enabled"))
		assert.Empty(s.T, networks.List("cidrBlocks"))
	})
}
