package hosted

import (
	"errors"
	"fmt"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// templateProperties are those of a node group that go into Rancher's launch template.
var templateProperties = []string{"instanceType", "diskSize", "imageId", "userData", "ec2SshKey", "resourceTags"}

const eksWire = "eksConfig"

// eks follows eks-operator, controller/eks-cluster-config-handler.go and external.go.
var eks = cloud{
	property: "eksConfigV2", wire: eksWire, configKind: "EKSClusterConfig", name: "displayName", pools: "nodeGroups", poolName: "nodegroupName",
	toBuild: []string{"kubernetesVersion"},
	defaults: rancher.Object{
		"publicAccess": true, "privateAccess": false, "secretsEncryption": false, "kmsKey": "", "serviceRole": "", "tags": emptyBlock,
		"publicAccessSources": emptyList, "subnets": emptyList, "securityGroups": emptyList, "loggingTypes": emptyList,
	},
	poolDefaults: func(cluster, group rancher.Object) rancher.Object {
		defaults := rancher.Object{
			"desiredSize": 2, "minSize": 2, "maxSize": 2, "diskSize": 20, "gpu": false, "requestSpotInstances": false, "ec2SshKey": "",
			"subnets": emptyList, "labels": emptyBlock, "tags": emptyBlock, "resourceTags": emptyBlock, "version": cluster["kubernetesVersion"],
		}
		if !group.Bool("requestSpotInstances") && group["launchTemplate"] == nil {
			defaults["instanceType"] = "t3.medium"
			if group.Bool("arm") {
				defaults["instanceType"] = "t4g.medium"
			}
		}
		return defaults
	},
	fixedInPool: []string{
		"subnets", "nodeRole", "gpu", "arm", "requestSpotInstances", "spotInstanceTypes", "launchTemplates[0].id", "launchTemplates[0].name",
	},
	unreadInPool: append([]string{"gpu", "arm"}, templateProperties...),
	rolling:      []string{"version", "launchTemplates[0].version"},
	scaling:      scaling{size: "desiredSize"},
	check:        checkEKS,
	checkEdit: func(e *edit) {
		e.keepVersion()
		if next, changed := e.changed("ebsCsiDriver"); changed && next.IsBool() && !next.isOn() && e.running().actual("ebsCsiDriver").isOn() {
			e.refuse("ebsCsiDriver", "Rancher can only turn it on. Remove the add-on in EKS first")
		}
	},
	secure: secureEKS,
}

const groupsNeedVersion = "is required with nodeGroups until Rancher has found the cluster: without it Rancher's EKS operator crashes"

func checkEKS(check *clusterCheck, block part) {
	if imported := block.at("imported"); !imported.isOn() && !imported.IsComputed() {
		if public, private := block.at("publicAccess"), block.at("privateAccess"); public.IsBool() && !public.isOn() && !private.isOn() && !private.IsComputed() {
			check.Fail("eksConfigV2.privateAccess", "must be true when publicAccess is false, or nothing could reach the cluster")
		}
		if subnets := block.at("subnets"); check.IsNew() && len(block.at("securityGroups").items()) > 0 && len(subnets.items()) == 0 && !subnets.IsComputed() {
			check.Fail("eksConfigV2.subnets", "is required with securityGroups")
		}
	}
	if !check.IsNew() {
		return
	}
	version, groups := block.at("kubernetesVersion"), block.at("nodeGroups").items()
	if block.at("imported").isOn() && len(groups) > 0 && version.IsNull() {
		check.Fail("eksConfigV2.kubernetesVersion", groupsNeedVersion)
	}
	if block.HasComputed() {
		return // an unknown value plans a replacement that may never come
	}
	for i, group := range groups {
		if own := group.at("version"); own.text() != "" && version.IsString() && own.text() != version.text() {
			check.Fail(fmt.Sprintf("eksConfigV2.nodeGroups[%d].version", i), "must equal kubernetesVersion when Rancher first takes the cluster on")
		}
	}
}

// secureEKS meets the operator's validateCreate, which runs until it has built or found the cluster.
func secureEKS(r running, _, block rancher.Object) error {
	if r.exists() {
		return nil
	}
	for _, group := range block.List(r.pools) {
		if block["kubernetesVersion"] == nil {
			return errors.New("eksConfigV2.kubernetesVersion: " + groupsNeedVersion)
		}
		fill(group, nil, rancher.Object{"version": block["kubernetesVersion"]})
	}
	return nil
}

// upgradeNodeGroups takes the groups without a version of their own along when the control plane's changes.
func upgradeNodeGroups(r running, declared *EKS, desired rancher.Object) {
	version := desired.String("kubernetesVersion")
	if declared == nil || version == "" || version == r.spec.at("kubernetesVersion").text() {
		return
	}
	for _, group := range declared.NodeGroups {
		if group.Version == "" && (r.actualPool(group.Name).IsNull() || r.isOnRanchersTemplate(group.Name)) {
			r.pool(desired, group.Name).Set(version, "version") // under ignoreChanges the group may be gone
		}
	}
}
