package clusters

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterspec"
)

const (
	credentialNamespace = "cattle-global-data"
	s3CredentialPath    = "rkeConfig.etcd.s3Config.cloudCredentialName"
	authorizedKey       = "rke.cattle.io/object-authorized-for-clusters"
)

func coreObject(kind, namespace, name string) string {
	return engine.Kube{APIVersion: "v1", Kind: kind, Namespace: namespace, Name: name}.ObjectPath()
}

func s3Credential(rke clusterspec.RKEConfig) string {
	return clusterspec.OrZero(clusterspec.OrZero(rke.Etcd).S3Config).CloudCredentialName
}

// A namedObject is a secret or config map that the nodes' plans are built from.
type namedObject struct {
	path, kind, namespace, name string
	// flaw says what keeps the planner from using the object.
	flaw func(rancher.Object) string
}

func (n namedObject) objectPath() string { return coreObject(n.kind, n.namespace, n.name) }

func (n namedObject) stopsPlanner(flaw string) string {
	return fmt.Sprintf("the %s %s/%s %s, and until that is mended Rancher changes no node", n.kind, n.namespace, n.name, flaw)
}

// warnOfNamedObjects looks into what an edit names, once the run has brought that up to date. The planner stops at
// an object that it cannot use, and says so only in Rancher's log (pkg/capr/planner: registry.go, config.go).
func warnOfNamedObjects(ctx context.Context, v *clusterView) {
	for _, named := range namedObjects(v.Args) {
		if !v.Changed(named.path) {
			continue
		}
		if object, err := v.Client.Get(rancher.WithoutRetry(ctx), named.objectPath()); err == nil {
			if flaw := named.flaw(object); flaw != "" {
				v.Warn(ctx, named.path+": "+named.stopsPlanner(flaw))
			}
		}
	}
}

func workspaceOf(args ClusterV2Args) string { return cmp.Or(args.FleetNamespace, "fleet-default") }

func namedObjects(args ClusterV2Args) (named []namedObject) {
	rke, workspace := args.RKE(), workspaceOf(args)
	for i, config := range clusterspec.OrZero(rke.Registries).Configs {
		at := fmt.Sprintf("rkeConfig.registries.configs[%d].", i)
		named = append(named,
			namedObject{at + "tlsSecretName", "Secret", workspace, config.TLSSecretName, needsType("kubernetes.io/tls")},
			namedObject{at + "authConfigSecretName", "Secret", workspace, config.AuthConfigSecretName,
				needsType("kubernetes.io/basic-auth", "kubernetes.io/dockerconfigjson", "rke.cattle.io/auth-config")})
	}
	for i, files := range rke.MachineSelectorFiles {
		for j, source := range files.FileSources {
			at := fmt.Sprintf("rkeConfig.machineSelectorFiles[%d].fileSources[%d].", i, j)
			secret, configMap := clusterspec.OrZero(source.Secret), clusterspec.OrZero(source.ConfigMap)
			named = append(named,
				namedObject{at + "secret", "Secret", workspace, secret.Name, needsFiles(args.Name, secret.Items)},
				namedObject{at + "configmap", "ConfigMap", workspace, configMap.Name, needsFiles(args.Name, configMap.Items)})
		}
	}
	for _, config := range nodeConfigs(rke) {
		if namespace, name, isSecret := cloudProviderSecret(config); isSecret && namespace != "" {
			named = append(named, namedObject{config.path, "Secret", namespace, name, needsCloudConfig(args.Name)})
		}
	}
	return slices.DeleteFunc(named, func(n namedObject) bool { return n.name == "" })
}

// cloudProviderSecret reads the form secret://namespace:name.
func cloudProviderSecret(config nodeConfig) (namespace, name string, isSecret bool) {
	reference, isSecret := strings.CutPrefix(rancher.Object(config.options).String("cloud-provider-config"), "secret://")
	if parts := strings.Split(reference, ":"); isSecret && len(parts) == 2 {
		return parts[0], parts[1], true
	}
	return "", "", isSecret
}

func needsCloudConfig(cluster string) func(rancher.Object) string {
	return func(secret rancher.Object) string {
		if secret.Get("data", "credential") == nil {
			return `has no key "credential"`
		}
		return unauthorized(secret, "v2prov-secret-authorized-for-cluster", cluster)
	}
}

func unauthorized(object rancher.Object, annotation, cluster string) string {
	if slices.Contains(strings.Split(object.String("metadata", "annotations", annotation), ","), cluster) {
		return ""
	}
	return fmt.Sprintf("does not list %q in its annotation %s", cluster, annotation)
}

func needsType(types ...string) func(rancher.Object) string {
	return func(secret rancher.Object) string {
		if slices.Contains(types, secret.String("type")) {
			return ""
		}
		return "is not of the type " + strings.Join(types, " or ")
	}
}

func needsFiles(cluster string, items []clusterspec.FileItem) func(rancher.Object) string {
	return func(object rancher.Object) string {
		if flaw := unauthorized(object, authorizedKey, cluster); flaw != "" {
			return flaw
		}
		for _, item := range items {
			content := []byte(object.String("data", item.Key))
			if object.String("kind") == "Secret" {
				content, _ = base64.StdEncoding.DecodeString(string(content)) // Kubernetes wrote it
			}
			if sum := sha256.Sum256(content); item.Hash != "" && item.Hash != base64.StdEncoding.EncodeToString(sum[:]) {
				return fmt.Sprintf("has another hash under the key %q", item.Key)
			}
		}
		return ""
	}
}
