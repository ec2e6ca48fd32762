package hosted

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// gke follows gke-operator, controller/gke-cluster-config-handler.go and pkg/gke.
var gke = cloud{
	property: "gkeConfigV2", wire: "gkeConfig", configKind: "GKEClusterConfig", name: "clusterName", pools: "nodePools", poolName: "name",
	toBuild: []string{"kubernetesVersion"},
	defaults: rancher.Object{
		"enableKubernetesAlpha": false, "networkPolicyEnabled": false, "locations": emptyList, "labels": emptyBlock,
		"clusterIpv4Cidr": "", "network": "", "subnetwork": "", "loggingService": "", "monitoringService": "", "maintenanceWindow": "",
		"clusterAddons": emptyBlock, "ipAllocationPolicy": emptyBlock, "privateClusterConfig": emptyBlock, "masterAuthorizedNetworks": emptyBlock,
	},
	poolDefaults: func(cluster, _ rancher.Object) rancher.Object {
		defaults := rancher.Object{"autoscaling": emptyBlock, "config": emptyBlock, "management": emptyBlock}
		if cluster.Bool("ipAllocationPolicy", "useIpAliases") {
			defaults["maxPodsConstraint"] = 110
		}
		return defaults
	},
	fixed: []string{
		"description", "enableKubernetesAlpha", "network", "subnetwork", "clusterIpv4CidrBlock", "autopilotConfig.enabled",
		"ipAllocationPolicy.useIpAliases", "ipAllocationPolicy.createSubnetwork", "ipAllocationPolicy.subnetworkName",
		"ipAllocationPolicy.nodeIpv4CidrBlock", "ipAllocationPolicy.clusterIpv4CidrBlock", "ipAllocationPolicy.clusterSecondaryRangeName",
		"ipAllocationPolicy.servicesIpv4CidrBlock", "ipAllocationPolicy.servicesSecondaryRangeName",
		"privateClusterConfig.masterIpv4CidrBlock", "privateClusterConfig.enablePrivateNodes", "privateClusterConfig.enablePrivateEndpoint",
		"customerManagedEncryptionKey.ringName", "customerManagedEncryptionKey.keyName",
	},
	fixedInPool: []string{
		"maxPodsConstraint", "config.machineType", "config.diskType", "config.diskSizeGb", "config.localSsdCount", "config.preemptible",
		"config.serviceAccount", "config.oauthScopes", "config.tags", "config.taints",
	},
	unread: []string{
		"description", "ipAllocationPolicy.createSubnetwork", "ipAllocationPolicy.subnetworkName", "ipAllocationPolicy.nodeIpv4CidrBlock",
		"customerManagedEncryptionKey.ringName", "customerManagedEncryptionKey.keyName",
	},
	unreadInPool: []string{"config.oauthScopes"},
	rolling:      []string{"version", "config.imageType"},
	scaling:      scaling{size: "initialNodeCount", auto: "autoscaling.enabled", limit: "autoscaling.maxNodeCount", isSizeSent: true},
	check:        checkGKE,
	checkEdit: func(e *edit) {
		e.keepVersion()
		if zone := e.new.at("zone"); zone.text() == "" && !zone.IsComputed() && e.new.at("region").text() != "" {
			e.keep("locations")
		}
	},
	disturbs: disturbGKE,
	secure:   secureGKE,
}

// The blocks whose missing switches the operator takes for false.
var (
	addonSwitches      = []string{"horizontalPodAutoscaling", "httpLoadBalancing", "networkPolicyConfig"}
	managementSwitches = []string{"autoRepair", "autoUpgrade"}
)

const (
	switchNeeded = "is required in this block until Rancher has found the imported cluster: it would turn off what is left out"
	policyNeeded = "is required with networkPolicyConfig false until Rancher has found the imported cluster: without it Rancher's GKE operator crashes"
)

func checkGKE(check *clusterCheck, block part) {
	if !check.IsNew() {
		return
	}
	if check.Known("gkeConfigV2.region", "gkeConfigV2.zone") && (block.at("region").text() == "") == (block.at("zone").text() == "") {
		check.Fail("gkeConfigV2.region", "exactly one of region and zone is required")
	}
	if p := block.at("privateClusterConfig"); p.at("enablePrivateEndpoint").isOn() && !p.at("enablePrivateNodes").isOn() && !p.HasComputed() {
		check.Fail("gkeConfigV2.privateClusterConfig.enablePrivateNodes", "must be true with enablePrivateEndpoint")
	}
	if block.at("autopilotConfig.enabled").isOn() && len(block.at("nodePools").items()) > 0 {
		check.Fail("gkeConfigV2.nodePools", "cannot be set with Autopilot, where Google manages the nodes")
	}
	if !block.at("imported").isOn() {
		return
	}
	requireAll := func(path string, switches part, names []string) {
		for _, name := range names {
			if switches.IsMap() && switches.AsMap().Len() > 0 && switches.at(name).IsNull() {
				check.Fail("gkeConfigV2."+path+"."+name, switchNeeded)
			}
		}
	}
	requireAll("clusterAddons", block.at("clusterAddons"), addonSwitches)
	for i, pool := range block.at("nodePools").items() {
		requireAll(fmt.Sprintf("nodePools[%d].management", i), pool.at("management"), managementSwitches)
	}
	if addon := block.at("clusterAddons.networkPolicyConfig"); addon.IsBool() && !addon.isOn() && block.at("networkPolicyEnabled").IsNull() {
		check.Fail("gkeConfigV2.networkPolicyEnabled", policyNeeded)
	}
}

func secureGKE(r running, was, block rancher.Object) error {
	upstream, imported := r.upstreamOf(r.live), block.Bool("imported")
	// complete gives each missing switch the value that the cloud has, or else the default.
	complete := func(owner, wasOwner, actual rancher.Object, key string, defaults rancher.Object) error {
		switches, before := owner.Map(key), wasOwner.Map(key)
		switch {
		case switches == nil:
		case imported && before == nil && len(switches) == 0:
			delete(owner, key)
		case imported && upstream == nil && before == nil && len(switches) < len(defaults):
			return fmt.Errorf("gkeConfigV2: each switch of %s %s", key, switchNeeded)
		default:
			if imported {
				keepSwitches(switches, before)
			}
			if before == nil {
				keepSwitches(switches, actual.Map(key))
			}
			fill(switches, before, defaults)
		}
		return nil
	}
	errs := []error{complete(block, was, upstream, "clusterAddons", rancher.Object{
		"horizontalPodAutoscaling": true, "httpLoadBalancing": true, "networkPolicyConfig": block.Bool("networkPolicyEnabled"),
	})}
	for _, pool := range block.List(r.pools) {
		name := pool.String("name")
		fill(pool, nil, rancher.Object{"config": emptyBlock}) // Rancher and its operator both crash on a pool without one
		errs = append(errs, complete(pool, r.pool(was, name), r.pool(upstream, name), "management", rancher.Object{"autoRepair": true, "autoUpgrade": true}))
	}
	if addons := block.Map("clusterAddons"); addons != nil && !addons.Bool("networkPolicyConfig") && block["networkPolicyEnabled"] == nil {
		if upstream == nil {
			errs = append(errs, errors.New("gkeConfigV2.networkPolicyEnabled: "+policyNeeded))
		}
		block["networkPolicyEnabled"] = upstream.Bool("networkPolicyEnabled")
	}
	return cmp.Or(errs...)
}

func disturbGKE(w *write) {
	if edits(w.was("networkPolicyEnabled"), w.next.at("networkPolicyEnabled")) {
		w.note(engine.Replaces, "networkPolicyEnabled", "replace every node")
	}
	if zones := w.next.at("locations"); w.was("zone").text() != "" && !zones.IsNull() {
		// An empty list stands for the cluster's own zone.
		gone := strings.Join(zones.lacks(w.was("locations")), ", ")
		if gone != "" && (zones.text() != "" || gone != w.was("zone").text()) {
			w.note(engine.Removes, "locations", "remove the nodes in %s", gone)
		}
	}
	if !edits(w.was("kubernetesVersion"), w.next.at("kubernetesVersion")) {
		return
	}
	if w.was("autopilotConfig.enabled").isOn() {
		w.note(engine.Replaces, "kubernetesVersion", "have Autopilot replace every node")
		return
	}
	for _, name := range w.poolNames() {
		const follows = "management.autoUpgrade"
		if w.next.at(w.pools).named(name).at(follows).or(w.actualPool(name).at(follows)).isOn() {
			w.note(engine.Replaces, "kubernetesVersion", "have GKE replace the nodes of the pool %q, which has autoUpgrade", name)
		}
	}
}
