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

// checkCredentialIDs warns of a credential's name where its ID belongs. Rancher reads any text but an ID as
// the name of a Secret beside the cluster (pkg/controllers/capr/machineprovision/args.go).
func checkCredentialIDs(ctx context.Context, check *clusterCheck) {
	checkID := func(path, given string) {
		if given == "" || strings.Contains(given, ":") {
			return
		}
		client, asks := check.Server(path)
		if !asks {
			return
		}
		credentials, _ := client.CachedList(ctx, "/v3/cloudcredentials") // it only serves advice
		meant := rancher.Find(credentials, given, "name")
		if meant == nil {
			meant = rancher.Find(credentials, credentialNamespace+":"+given, "id")
		}
		if meant == nil {
			return
		}
		if _, err := client.CachedGet(ctx, coreObject("Secret", cmp.Or(check.Args.FleetNamespace, "fleet-default"), given)); rancher.IsHidden(err) {
			check.Warn(path, "%q is a credential's name, and Rancher needs its ID: use the CloudCredential's output id, which is %q", given, meant.String("id"))
		}
	}
	checkID("cloudCredentialSecretName", check.Args.CloudCredentialSecretName)
	checkID(s3CredentialPath, s3Credential(check.Args.RKE()))
	for i, pool := range check.Args.RKE().MachinePools {
		checkID(clusterspec.PoolPath(i)+".cloudCredentialSecretName", pool.CloudCredentialSecretName)
	}
}

// A namedObject is a secret or config map that the nodes' plans are built from.
type namedObject struct {
	path, kind, name string
	// flaw says what keeps the planner from using the object.
	flaw func(rancher.Object) string
}

// warnOfNamedObjects looks at what an edit names. The planner stops at an object that it cannot use, and says
// so only in Rancher's log (pkg/capr/planner: registry.go, config.go, s3args.go). It may yet be made or mended.
func warnOfNamedObjects(ctx context.Context, v *clusterView) {
	for _, named := range namedObjects(v.Args) {
		if named.name == "" || !v.Changed(named.path) {
			continue
		}
		namespace, name := v.Args.FleetNamespace, named.name
		if id, isID := strings.CutPrefix(name, credentialNamespace+":"); isID {
			namespace, name = credentialNamespace, id
		}
		object, err := v.Client.Get(rancher.WithoutRetry(ctx), coreObject(named.kind, namespace, name))
		flaw := ""
		if rancher.IsNotFound(err) {
			flaw = "does not exist"
		} else if err == nil && named.flaw != nil {
			flaw = named.flaw(object)
		}
		if flaw != "" {
			v.Warn(ctx, fmt.Sprintf("%s: the %s %s/%s %s, and until that is mended Rancher changes no node", named.path, named.kind, namespace, name, flaw))
		}
	}
}

func namedObjects(args ClusterV2Args) []namedObject {
	rke := args.RKE()
	named := []namedObject{{path: s3CredentialPath, kind: "Secret", name: s3Credential(rke)}}
	for i, config := range clusterspec.OrZero(rke.Registries).Configs {
		at := fmt.Sprintf("rkeConfig.registries.configs[%d].", i)
		named = append(named,
			namedObject{at + "tlsSecretName", "Secret", config.TLSSecretName, needsType("kubernetes.io/tls")},
			namedObject{at + "authConfigSecretName", "Secret", config.AuthConfigSecretName,
				needsType("kubernetes.io/basic-auth", "kubernetes.io/dockerconfigjson", "rke.cattle.io/auth-config")})
	}
	for i, files := range rke.MachineSelectorFiles {
		for j, source := range files.FileSources {
			at := fmt.Sprintf("rkeConfig.machineSelectorFiles[%d].fileSources[%d].", i, j)
			secret, configMap := clusterspec.OrZero(source.Secret), clusterspec.OrZero(source.ConfigMap)
			named = append(named,
				namedObject{at + "secret", "Secret", secret.Name, needsFiles(args.Name, secret.Items)},
				namedObject{at + "configmap", "ConfigMap", configMap.Name, needsFiles(args.Name, configMap.Items)})
		}
	}
	return named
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
		if !slices.Contains(strings.Split(object.String("metadata", "annotations", authorizedKey), ","), cluster) {
			return fmt.Sprintf("does not list %q in its annotation %s", cluster, authorizedKey)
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
