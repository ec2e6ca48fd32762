package disruption

import (
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterspec"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// A use is one place where a cluster names a source. The rules are those of pkg/capr/planner in Rancher.
type use struct {
	reaches func(nodes) bool
	// keys are the entries whose change restarts the nodes.
	keys []string
	// ofCredential is set where a key may follow a driver's prefix, or be spelt as a CloudCredential's property.
	ofCredential bool
}

func (u use) same(key, used string) bool {
	return key == used || u.ofCredential && strings.EqualFold(key[strings.LastIndex(key, "-")+1:], used)
}

func specOf(cluster rancher.Object) clusterspec.ClusterV2Spec {
	return shape.FromWire[clusterspec.ClusterV2Spec](cluster.Map("spec"))
}

// nodesIn groups the nodes of a cluster as Rancher returns it.
func nodesIn(cluster rancher.Object) (groups []nodes) {
	pools := specOf(cluster).RKE().MachinePools
	if len(pools) == 0 {
		return joinedNodes()
	}
	for _, pool := range pools {
		if rancher.Find(cluster.List("spec", "rkeConfig", "machinePools"), pool.Name, "name")["quantity"] != int64(0) {
			groups = append(groups, nodesOf(cluster.String("metadata", "name"), pool))
		}
	}
	return groups
}

func (s source) usesIn(cluster rancher.Object) (uses []use) {
	spec, isBeside := specOf(cluster), cluster.String("metadata", "namespace") == s.namespace
	if isBeside {
		uses = s.inFiles(spec.RKE())
	}
	if s.kind != "Secret" {
		return uses
	}
	if isBeside {
		uses = append(uses, s.inRegistries(spec.RKE())...)
	}
	store := clusterspec.OrZero(clusterspec.OrZero(spec.RKE().Etcd).S3Config)
	if named := store.CloudCredentialName; isBeside && named == s.name || s.namespace == globalData && named == globalData+":"+s.name {
		uses = append(uses, inSnapshots(store))
	}
	return append(uses, s.inCloudConfig(spec), s.inDefaultRegistry(spec))
}

// inFiles follows renderFiles in config.go.
func (s source) inFiles(config clusterspec.RKEConfig) (uses []use) {
	for _, selected := range config.MachineSelectorFiles {
		for _, from := range selected.FileSources {
			object := clusterspec.OrZero(from.Secret)
			if s.kind == "ConfigMap" {
				object = clusterspec.OrZero(from.ConfigMap)
			}
			if object.Name != s.name {
				continue
			}
			u := use{reaches: func(n nodes) bool {
				matches, _ := n.match(selected.MachineLabelSelector)
				return matches
			}}
			for _, item := range object.Items {
				if !item.Dynamic {
					u.keys = append(u.keys, item.Key)
				}
			}
			uses = append(uses, u)
		}
	}
	return uses
}

// inRegistries follows renderRegistries in registry.go.
func (s source) inRegistries(config clusterspec.RKEConfig) (uses []use) {
	for _, registry := range clusterspec.OrZero(config.Registries).Configs {
		if registry.AuthConfigSecretName == s.name {
			uses = append(uses, use{reaches: allNodes, keys: []string{"username", "password", "auth", "identityToken", ".dockerconfigjson"}})
		}
		if registry.TLSSecretName == s.name {
			uses = append(uses, use{reaches: allNodes, keys: []string{"tls.crt", "tls.key"}})
		}
	}
	return uses
}

// inDefaultRegistry follows renderRegistries too: the server's login serves a cluster that has none of its own.
func (s source) inDefaultRegistry(spec clusterspec.ClusterV2Spec) use {
	hasOwn := slices.ContainsFunc(clusterspec.OrZero(spec.RKE().Registries).Configs, func(c clusterspec.RegistryConfig) bool {
		return c.Hostname == s.defaultRegistry
	})
	return use{keys: []string{".dockerconfigjson", "identityToken"}, reaches: func(n nodes) bool {
		return s.defaultRegistry != "" && !hasOwn && configOf(spec, n)["system-default-registry"] == nil
	}}
}

// inCloudConfig follows addConfigFile in config.go.
func (s source) inCloudConfig(spec clusterspec.ClusterV2Spec) use {
	return use{keys: []string{"credential"}, reaches: func(n nodes) bool {
		for key, text := range configOf(spec, n) {
			if strings.HasPrefix(key, "cloud-provider-config") && text == optionText("secret://"+s.namespace+":"+s.name) {
				return true
			}
		}
		return false
	}}
}

// inSnapshots follows ToArgs in s3args.go: a credential's defaults count where the cluster gives no value.
func inSnapshots(store clusterspec.S3Config) use {
	u := use{reaches: nodes.runEtcd, keys: []string{"accessKey", "secretKey"}, ofCredential: true}
	for key, isGiven := range map[string]bool{
		"defaultBucket": store.Bucket != "", "defaultFolder": store.Folder != "", "defaultRegion": store.Region != "",
		"defaultEndpoint": store.Endpoint != "", "defaultEndpointCA": store.EndpointCA != "", "defaultSkipSSLVerify": store.SkipSSLVerify,
	} {
		if !isGiven {
			u.keys = append(u.keys, key)
		}
	}
	return u
}
