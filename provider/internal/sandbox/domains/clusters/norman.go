package clusters

import (
	"cmp"
	"slices"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/domains/server"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

func clusterType() *core.NormanType {
	return &core.NormanType{
		Name: "cluster", Kind: kinds.Clusters, Prefix: "c-", Root: "spec.", Stateful: true,
		Paths: map[string]string{"name": "spec.displayName", "internal": "spec.internal"},
		Read: func(c *core.Call, o, v object) {
			v["nodeCount"] = c.Count(kinds.Nodes.At(tree.NameOf(o), ""))
			// Rancher shows null for a field that an update has cleared. Here this one stands for them all.
			if affinity := tree.Child(v, "clusterAgentDeploymentCustomization.overrideAffinity"); affinity != nil && affinity["nodeAffinity"] == nil {
				affinity["nodeAffinity"] = nil
			}
			for _, d := range *driversOf(c.Server) {
				if d.Read != nil {
					d.Read(v)
				}
			}
		},
		Write:   writeCluster,
		Actions: map[string]func(*core.Call, kinds.Ref) (core.Answer, error){"generateKubeconfig": generateKubeconfig},
	}
}

func writeCluster(c *core.Call, in object, w *core.Write) error {
	name := tree.Str(in, "name")
	if name == "" {
		return core.BadField("MissingRequired", "Cluster name", "")
	}
	if name != core.DisplayName(w.Old) && len(c.Where(kinds.Clusters.All(), tree.Has("spec.displayName", name))) > 0 {
		return core.BadField("NotUnique", "Cluster name", "")
	}
	for _, d := range *driversOf(c.Server) {
		if d.Write == nil {
			continue
		}
		if err := d.Write(c, in, w); err != nil {
			return err
		}
	}
	if upgradable := in["rke2Config"] != nil || in["k3sConfig"] != nil; upgradable && w.Old == nil {
		tree.Set(w.Obj, "spec.enableNetworkPolicy", false)
	} else if upgradable && tree.Flag(in, "enableNetworkPolicy") {
		return core.BadField("InvalidOption", "enableNetworkPolicy", "enableNetworkPolicy should be false for k3s or rke2 clusters")
	}
	if !c.Since(15) {
		tree.Set(w.Obj, "spec.webhookDeploymentCustomization", nil)
	}
	return cmp.Or(checkAuthorizedEndpoint(in, w.Old), checkUpgrade(in, w.Old), CheckScheduling(c.Server, w))
}

// CheckScheduling lets an agent's priority class and disruption budget be set only while their feature is on.
func CheckScheduling(s *core.Server, w *core.Write) error {
	for _, agent := range []string{"cluster", "fleet"} {
		path := "spec." + agent + "AgentDeploymentCustomization.schedulingCustomization"
		if len(tree.Child(w.Obj, path)) > 0 && tree.Get(w.Old, path) == nil && !s.Feature(server.SchedulingFeature) {
			return core.Denied(w.Kind, "the '%s' feature must be enabled in order to configure a Priority Class or Pod Disruption Budget", server.SchedulingFeature)
		}
	}
	return nil
}

// checkAuthorizedEndpoint allows one only on a cluster that exists and is not hosted.
func checkAuthorizedEndpoint(in, old object) error {
	switch endpoint := tree.Child(in, "localClusterAuthEndpoint"); {
	case !tree.Flag(endpoint, "enabled"):
	case old == nil || !slices.Contains([]string{"", "imported", "k3s", "rke2"}, tree.Str(old, "status.driver")):
		return core.BadField("InvalidState", "LocalClusterAuthEndpoint.Enabled", "Can only enable LocalClusterAuthEndpoint with RKE2, or K3s")
	case tree.Str(endpoint, "caCerts") != "" && tree.Str(endpoint, "fqdn") == "":
		return core.BadField("MissingRequired", "LocalClusterAuthEndpoint.FQDN", "CACerts defined but FQDN is not defined")
	}
	return nil
}

// checkUpgrade refuses an update that carries rke2Config or k3sConfig without a version, or before the cluster has reported its own.
func checkUpgrade(in, old object) error {
	for _, key := range []string{"rke2Config", "k3sConfig"} {
		switch {
		case old == nil || in[key] == nil:
		case key == "k3sConfig" && tree.Get(old, "spec.k3sConfig") == nil:
			return core.Refuse(422, "InvalidBodyContent", "k3sConfig cannot be changed from nil")
		case tree.Str(in, key+".kubernetesVersion") == "" || tree.Get(old, "status.version") == nil:
			return core.Refuse(409, "Conflict", "k3s version upgrade is not ready, try again later")
		}
	}
	return nil
}
