package hosted

import (
	"fmt"
	"slices"
	"strings"

	"github.com/blang/semver"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// A service is what one of Rancher's operators does with its cloud. Unless a comment says otherwise, that is from
// <name>-operator, controller/<name>-cluster-config-handler.go. The oke service is from kontainer-engine-driver-oke,
// oke/oke_driver.go. Lists of fields have spaces between, and dots within a path.
type service struct {
	name string
	// configs is nil for the service that has a driver in place of an operator.
	configs                     *kinds.Kind
	credential, pools, poolName string
	// applied and appliedToPool are the fields that an update carries to the cloud (updateUpstreamClusterState).
	applied       func(was, spec object) string
	appliedToPool func(pool object, managed bool) string
	// rolling are the fields of a pool that replace its nodes. The others count its nodes.
	rolling, size, limit, scales string
	// unread and unreadInPool are the fields that a sync does not get back from the cloud (buildUpstreamClusterState).
	unread       func(cloud object) string
	unreadInPool func(pool object) string
	// refuse returns the failure of a pass. The cloud is nil until the operator has built or found the cluster.
	refuse func(spec, cloud object) string
}

// panicked stands for a nil pointer in the operator, which would stop it for every cluster.
const panicked = "the operator panics: "

var services = []*service{&eks, &aks, &gke, &ali, &oke}

func serviceOf(cluster object) *service {
	for _, v := range services {
		if v.specOf(cluster) != nil {
			return v
		}
	}
	return nil
}

func (v *service) specOf(cluster object) object { return tree.Child(cluster, "spec."+v.name+"Config") }

func (v *service) config(id string) kinds.Ref { return v.configs.At(kinds.GlobalData, id) }

func (v *service) pool(spec object, name any) object {
	pools := tree.Children(spec, v.pools)
	if i := slices.IndexFunc(pools, func(pool object) bool { return pool[v.poolName] == name }); i >= 0 {
		return pools[i]
	}
	return nil
}

func when(holds bool, fields string) string {
	if holds {
		return " " + fields
	}
	return ""
}

func version(o object, path string) semver.Version {
	v, _ := semver.ParseTolerant(tree.Str(o, path)) // What is no version counts as the oldest.
	return v
}

const templateFields = "instanceType diskSize imageId userData ec2SshKey resourceTags"

var eks = service{
	name: "eks", configs: kinds.New("eks.cattle.io/v1", "EKSClusterConfig", kinds.Namespaced|kinds.HasStatus),
	credential: "amazonCredentialSecret", pools: "nodeGroups", poolName: "nodegroupName",
	applied: func(was, spec object) string {
		return "publicAccess privateAccess publicAccessSources tags loggingTypes" + when(tree.Flag(spec, "ebsCSIDriver"), "ebsCSIDriver") +
			when(version(spec, "kubernetesVersion").GT(version(was, "kubernetesVersion")), "kubernetesVersion")
	},
	appliedToPool: func(group object, managed bool) string {
		return "desiredSize minSize maxSize labels tags" + when(group["launchTemplate"] != nil, "launchTemplate.version") +
			when(managed, "version diskSize imageId userData ec2SshKey resourceTags") +
			when(managed && !tree.Flag(group, "requestSpotInstances"), "instanceType")
	},
	rolling: "version launchTemplate.version " + templateFields, size: "desiredSize",
	// From controller/external.go.
	unreadInPool: func(group object) string {
		return when(group["launchTemplate"] != nil, templateFields) + when(tree.Str(group, "imageId") != "", "gpu")
	},
	refuse: func(spec, cloud object) string {
		for _, group := range tree.Children(spec, "nodeGroups") {
			switch {
			case cloud == nil && spec["kubernetesVersion"] == nil:
				return panicked + "validateCreate reads kubernetesVersion"
			case cloud == nil && group["version"] != spec["kubernetesVersion"]:
				return fmt.Sprintf("nodegroup [%s] version must match cluster [%s] version on create", group["nodegroupName"], spec["displayName"])
			case group["version"] != nil && spec["kubernetesVersion"] != nil && version(spec, "kubernetesVersion").Minor-version(group, "version").Minor > 3:
				return fmt.Sprintf("versions for cluster [%s] and node group [%s] are not compatible", spec["kubernetesVersion"], group["version"])
			}
		}
		return ""
	},
}

var aks = service{
	name: "aks", configs: kinds.New("aks.cattle.io/v1", "AKSClusterConfig", kinds.Namespaced|kinds.HasStatus),
	credential: "azureCredentialSecret", pools: "nodePools", poolName: "name",
	applied: func(was, spec object) string {
		return "tags kubernetesVersion authorizedIpRanges httpApplicationRouting monitoring" +
			when(tree.Flag(was, "monitoring") != tree.Flag(spec, "monitoring"), "logAnalyticsWorkspaceGroup logAnalyticsWorkspaceName")
	},
	appliedToPool: func(object, bool) string {
		return "count enableAutoScaling minCount maxCount orchestratorVersion nodeLabels nodeTaints maxSurge mode"
	},
	rolling: "orchestratorVersion", size: "count", limit: "maxCount", scales: "enableAutoScaling",
	unread: func(cloud object) string {
		return "virtualNetwork virtualNetworkResourceGroup subnet dockerBridgeCidr baseUrl authBaseUrl" +
			when(!tree.Flag(cloud, "monitoring"), "logAnalyticsWorkspaceGroup logAnalyticsWorkspaceName")
	},
	refuse: func(spec, cloud object) string {
		pools := tree.Children(spec, "nodePools")
		switch imported := tree.Flag(spec, "imported"); {
		case cloud == nil && !imported && slices.ContainsFunc(pools, func(pool object) bool { return tree.Str(pool, "vmSize") == "" }):
			return "field [NodePool.VMSize] must be provided for cluster [" + tree.Str(spec, "clusterName") + "] config"
		case cloud == nil && !imported && !slices.ContainsFunc(pools, tree.Has("mode", "System")):
			return "at least one NodePool with mode System is required"
		}
		return ""
	},
}

// The checks are from pkg/gke/update.go.
var gke = service{
	name: "gke", configs: kinds.New("gke.cattle.io/v1", "GKEClusterConfig", kinds.Namespaced|kinds.HasStatus),
	credential: "googleCredentialSecret", pools: "nodePools", poolName: "name",
	applied: func(_, spec object) string {
		return "kubernetesVersion clusterAddons masterAuthorizedNetworks loggingService monitoringService networkPolicyEnabled maintenanceWindow labels" +
			when(tree.Str(spec, "zone") != "", "locations")
	},
	appliedToPool: func(object, bool) string {
		return "version initialNodeCount autoscaling management config.imageType config.labels"
	},
	rolling: "version config.imageType", size: "initialNodeCount", limit: "autoscaling.maxNodeCount", scales: "autoscaling.enabled",
	unread: func(cloud object) string {
		return "description" + when(!tree.Flag(cloud, "masterAuthorizedNetworks.enabled"), "masterAuthorizedNetworks.cidrBlocks")
	},
	unreadInPool: func(object) string { return "config.oauthScopes" },
	refuse: func(spec, cloud object) string {
		const addon = "clusterAddons.networkPolicyConfig"
		switch {
		case slices.ContainsFunc(tree.Children(spec, "nodePools"), func(pool object) bool { return pool["config"] == nil }):
			return panicked + "a node pool has no config"
		case spec["clusterAddons"] != nil && !tree.Flag(spec, addon) && tree.Flag(cloud, addon) && spec["networkPolicyEnabled"] == nil:
			return panicked + "UpdateClusterAddons reads networkPolicyEnabled"
		case spec["kubernetesVersion"] != nil && version(spec, "kubernetesVersion").Minor < version(cloud, "kubernetesVersion").Minor:
			return "downgrades of minor versions are not supported in GKE"
		case tree.Flag(spec, "autopilotConfig.enabled") && cloud == nil && len(tree.Items(spec, "nodePools")) > 0:
			return "cannot create node pools for autopilot clusters"
		}
		return ""
	},
}

var ali = service{
	name: "ali", configs: kinds.New("ali.cattle.io/v1", "AliClusterConfig", kinds.Namespaced|kinds.HasStatus),
	credential: "alibabaCredentialSecret", pools: "nodePools", poolName: "name",
	applied:       func(_, _ object) string { return "kubernetesVersion" },
	unread:        func(object) string { return "addons" },
	appliedToPool: func(object, bool) string { return "desiredSize enableAutoScaling minInstances maxInstances" },
	size:          "desiredSize", limit: "maxInstances", scales: "enableAutoScaling",
}

var oke = service{
	name: "okeEngine",
	applied: func(_, spec object) string {
		return "kubernetesVersion quantityPerSubnet limitNodeCount enablePrivateControlPlane imageVerificationKmsKeyId kmsKeyId nodeImage nodeShape " +
			"flexOcpus flexMemoryInGbs customBootVolumeSize nodePublicKeyContents nodeUserDataContents evictionGraceDuration forceDeleteAfterGraceDuration" +
			when(strings.Contains(strings.ToLower(tree.Str(spec, "clusterType")), "enhanced"), "clusterType")
	},
}
