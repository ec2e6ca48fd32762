package disruption

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterspec"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/releases"
)

// A restartRule says whom a property reaches. Rancher restarts RKE2 or K3s on a node, after draining it if the
// upgrade strategy says so, when its version or a file that it reads at the start changes. Chart values,
// manifests and agent customizations are applied while it runs.
type restartRule struct {
	path    string
	reaches func(nodes) bool
	// value is what the nodes get from the property. A request that is withdrawn asks for nothing.
	value     func(clusterspec.ClusterV2Spec, nodes) any
	isRequest bool
	// asks narrows a request to the nodes that take part in it.
	asks func(clusterspec.ClusterV2Spec, nodes) bool
	// does is what happens before the restart, if anything.
	does func(clusterspec.ClusterV2Spec) string
	// kind is set where that is worse than a restart.
	kind engine.DisruptionKind
}

func allNodes(nodes) bool { return true }

var restartRules = []restartRule{
	{path: "kubernetesVersion", reaches: allNodes, value: func(c clusterspec.ClusterV2Spec, _ nodes) any { return c.KubernetesVersion }},
	{path: "rkeConfig.machineGlobalConfig", reaches: allNodes, value: nodeConfig},
	{path: "rkeConfig.machineGlobalConfigObject", reaches: allNodes, value: nodeConfig},
	{path: "rkeConfig.machineSelectorConfigs", reaches: allNodes, value: nodeConfig},
	{path: "rkeConfig.machineSelectorFiles", reaches: allNodes, value: nodeFiles},
	{path: "agentEnvVars", reaches: allNodes, value: serviceEnvironment},
	{path: "rkeConfig.registries", reaches: allNodes, value: func(c clusterspec.ClusterV2Spec, _ nodes) any { return clusterspec.OrZero(c.RKE().Registries) }},
	{path: "rkeConfig.etcd", reaches: nodes.runEtcd, value: func(c clusterspec.ClusterV2Spec, _ nodes) any { return clusterspec.OrZero(c.RKE().Etcd) }},
	{path: "localAuthEndpoint.enabled", reaches: nodes.areServers, value: endpointEnabled},
	{path: "rkeConfig.localAuthEndpoint.enabled", reaches: nodes.areServers, value: endpointEnabled},
	{path: "rkeConfig.networking", reaches: nodes.areServers, value: endpointLoopback},
	{path: "defaultPodSecurityAdmissionConfigurationTemplateName", reaches: nodes.areServers, value: func(c clusterspec.ClusterV2Spec, _ nodes) any {
		return c.DefaultPodSecurityAdmissionConfigurationTemplateName
	}},
	{path: "rkeConfig.etcdSnapshotRestore", reaches: allNodes, isRequest: true, does: restoreEffect, kind: engine.Restores, value: func(c clusterspec.ClusterV2Spec, _ nodes) any {
		restore := clusterspec.OrZero(c.RKE().EtcdSnapshotRestore)
		restore.FromFile = false // Rancher never sees it
		return restore
	}},
	{path: "rkeConfig.rotateCertificates", reaches: allNodes, isRequest: true, asks: rotatesOn, value: func(c clusterspec.ClusterV2Spec, _ nodes) any {
		return clusterspec.OrZero(c.RKE().RotateCertificates).Generation // other services alone start nothing
	}},
	{path: "rkeConfig.rotateEncryptionKeys", reaches: nodes.areServers, isRequest: true, value: func(c clusterspec.ClusterV2Spec, _ nodes) any {
		return clusterspec.OrZero(c.RKE().RotateEncryptionKeys)
	}},
}

func restarts(ctx context.Context, plan ClusterPlan, groups []nodes) (found []engine.Disruption) {
	if plan.Changed("rkeConfig.machineGlobalConfig", "rkeConfig.machineGlobalConfigObject", "rkeConfig.machineSelectorConfigs") {
		version := plan.Live.KubernetesVersion
		running, _ := releases.OfferFor(ctx, plan.Session.Client, version).Find(version)
		for i := range groups {
			groups[i].release = running
		}
	}
	for _, rule := range restartRules {
		if !plan.Changed(rule.path) {
			continue
		}
		known := plan.Known(rule.path)
		affected := slices.DeleteFunc(slices.Clone(groups), func(n nodes) bool {
			return !rule.reaches(n) || known && !rule.differs(plan.Old, plan.Next, n)
		})
		if len(affected) > 0 {
			effect := "restart " + describeGroups(affected)
			if rule.does != nil {
				effect = rule.does(plan.Next) + ", and " + effect
			}
			found = append(found, engine.Disruption{Kind: cmp.Or(rule.kind, engine.Restarts), Path: rule.path, Effect: effect, Uncertain: !known})
		}
	}
	return found
}

func (r restartRule) differs(old, next clusterspec.ClusterV2Spec, n nodes) bool {
	after := r.value(next, n)
	return !reflect.DeepEqual(r.value(old, n), after) && (!r.isRequest || !reflect.ValueOf(after).IsZero()) && (r.asks == nil || r.asks(next, n))
}

func restoreEffect(c clusterspec.ClusterV2Spec) string {
	snapshot := "a snapshot"
	if name := clusterspec.OrZero(c.RKE().EtcdSnapshotRestore).Name; name != "" {
		snapshot = fmt.Sprintf("the snapshot %q", name)
	}
	return "restore " + snapshot + ", which loses all that was written to the cluster since"
}

// nodeConfig is the part of the nodes' configuration file that the program gives.
func nodeConfig(c clusterspec.ClusterV2Spec, n nodes) any { return configOf(c, n) }

func configOf(c clusterspec.ClusterV2Spec, n nodes) map[string]any {
	config := map[string]any{}
	add := func(values map[string]any, condition string) {
		for key, value := range values {
			delete(config, key+condition)
			if text := optionText(value); text != "" && n.release.Knows(key, n.areServers()) {
				config[key+condition] = text
			}
		}
	}
	if strings.Contains(c.KubernetesVersion, "rke2") {
		add(map[string]any{"cni": "calico"}, "")
	}
	add(c.RKE().GlobalConfig(), "")
	for _, selected := range c.RKE().MachineSelectorConfigs {
		if matches, condition := n.match(selected.MachineLabelSelector); matches {
			add(clusterspec.Document(selected.Config, selected.ConfigObject), condition)
		}
	}
	return config
}

// optionText is empty for a value that Rancher leaves out of the file.
func optionText(value any) string {
	if list, isList := value.([]any); !clusterspec.ReachesNodes(value) || isList && len(list) == 0 || value == "" {
		return ""
	}
	return fmt.Sprintf("%#v", value)
}

// nodeFiles lists the files whose change restarts the nodes.
func nodeFiles(c clusterspec.ClusterV2Spec, n nodes) any {
	var files []any
	for _, selected := range c.RKE().MachineSelectorFiles {
		matches, condition := n.match(selected.MachineLabelSelector)
		for _, source := range selected.FileSources {
			for _, object := range []clusterspec.FileObject{clusterspec.OrZero(source.Secret), clusterspec.OrZero(source.ConfigMap)} {
				for _, item := range object.Items {
					if matches && !item.Dynamic {
						files = append(files, []string{condition, object.Name, item.Key, item.Path, item.Hash})
					}
				}
			}
		}
	}
	return files
}

// serviceVariable matches what the installer hands on to the RKE2 or K3s service.
var serviceVariable = regexp.MustCompile(`^(RKE2_|K3S_|(?i:NO|HTTPS?)(?i:_PROXY))`)

func serviceEnvironment(c clusterspec.ClusterV2Spec, _ nodes) any {
	environment := map[string]string{}
	for _, variable := range c.AgentEnvVars {
		if variable.Value != "" && serviceVariable.MatchString(variable.Name) {
			environment[variable.Name] = variable.Value
		}
	}
	return environment
}

func endpointEnabled(c clusterspec.ClusterV2Spec, _ nodes) any {
	if c.LocalAuthEndpoint != nil {
		return c.LocalAuthEndpoint.Enabled
	}
	return clusterspec.OrZero(c.RKE().LocalAuthEndpoint).Enabled
}

// endpointLoopback decides the address in the file that tells the API server who checks the endpoint's tokens.
func endpointLoopback(c clusterspec.ClusterV2Spec, n nodes) any {
	if endpointEnabled(c, n) == false {
		return ""
	}
	return cmp.Or(clusterspec.OrZero(c.RKE().Networking).StackPreference, "ipv4")
}

func rotatesOn(c clusterspec.ClusterV2Spec, n nodes) bool {
	services := clusterspec.OrZero(c.RKE().RotateCertificates).Services
	return len(services) == 0 || slices.ContainsFunc(services, n.holdCertificateOf)
}

func (n nodes) holdCertificateOf(service string) bool {
	switch service {
	case "kubelet", "rke2-server", "k3s-server":
		return true
	case "etcd":
		return n.EtcdRole
	case "api-server", "kube-proxy", "auth-proxy":
		return n.ControlPlaneRole || n.WorkerRole
	}
	return n.ControlPlaneRole
}
