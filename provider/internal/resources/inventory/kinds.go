package inventory

import (
	"context"
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/access"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/apps"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/auth"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusters"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/data"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/drivers"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/fleet"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/hosted"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/machines"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/policies"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/projects"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/server"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/tokens"
)

// level is the sort of place that objects are listed in.
type level int

const (
	onServer level = iota
	inWorkspace
	inCluster
	inProject
	inNamespace
)

// kind is a resource whose objects can be listed.
type kind struct {
	engine.Listing
	level level
	// builtIn tells the objects that Rancher made by itself, which an import file leaves out.
	builtIn test
}

// test is a question about a live object.
type test func(rancher.Object) bool

// listable is searched by name, since a reference to a resource's own type would compile the engine for it again.
var listable = engine.NewCatalog(slices.Concat(
	access.All, apps.All, auth.All, clusters.All, data.All, drivers.All, fleet.All, hosted.All, machines.All, policies.All,
	projects.All, server.All, tokens.All,
)...)

func listed(name string, at level, builtIn test) *kind {
	in := map[level][]string{
		inWorkspace: {"workspace", "fleetNamespace"},
		inCluster:   {"clusterId"},
		inProject:   {"projectId"},
		inNamespace: {"clusterId", "namespace"},
	}
	return &kind{engine.Listing{Of: listable.Resource(name), In: in[at]}, at, builtIn}
}

// only narrows a kind whose collection holds other things too.
func (k *kind) only(belongs test) *kind {
	k.Only = func(found engine.Found) bool { return belongs(found.Live) }
	return k
}

var kinds = slices.Concat(authConfigs(), []*kind{
	listed("User", onServer, isFirstAdmin).only(has("username")),
	listed("GlobalRole", onServer, is("builtin")),
	listed("GlobalRoleBinding", onServer, anyOf(isFirstAdmin, isGenerated)),
	listed("RoleTemplate", onServer, is("builtin")),
	listed("OidcClient", onServer, isGenerated),
	listed("Setting", onServer, isUnchosenSetting),
	listed("Feature", onServer, isUnchosenFeature),
	listed("CloudCredential", onServer, isGenerated),
	listed("NodeDriver", onServer, isShippedDriver),
	listed("ClusterDriver", onServer, isShippedDriver),
	listed("PodSecurityAdmissionConfigurationTemplate", onServer, named("rancher-privileged", "rancher-restricted")),
	listed("Cluster", onServer, anyOf(is("internal"), mirrorsClusterV2)),
	listed("FleetWorkspace", onServer, named("fleet-default", "fleet-local")),

	listed("ClusterV2", inWorkspace, anyOf()).only(has("spec", "rkeConfig")),
	listed("FleetGitRepo", inWorkspace, isGenerated),
	listed("FleetClusterGroup", inWorkspace, anyOf(isGenerated, isLocalClusterGroup)),

	listed("Project", inCluster, labelled("authz.management.cattle.io/default-project", "authz.management.cattle.io/system-project")),
	listed("ClusterRoleTemplateBinding", inCluster, isAutomaticMember),
	listed("ClusterProxyConfigV2", inCluster, isGenerated),
	listed("CatalogV2", inCluster, named(apps.BuiltinRepos...)),
	listed("AppV2", inCluster, isSystemApp).only(labelled("catalog.cattle.io/cluster-repo-name")),
	listed("StorageClassV2", inCluster, isGenerated),

	listed("Namespace", inProject, anyOf(isSystemNamespace, named("default"))),
	listed("ProjectRoleTemplateBinding", inProject, isAutomaticMember),
	projectSecrets("Certificate", ofType(tlsType)),
	projectSecrets("Registry", ofType(registryType)),
	projectSecrets("Secret", not(ofType(tlsType, registryType))),

	listed("SecretV2", inNamespace, anyOf(isGenerated, labelled(projectSecretLabel), ofType("helm.sh/release.v1", "kubernetes.io/service-account-token"))),
	listed("ConfigMapV2", inNamespace, anyOf(isGenerated, named("kube-root-ca.crt"))),
})

func authConfigs() (configs []*kind) {
	for _, config := range engine.NewCatalog(auth.All...).Resources {
		configs = append(configs, listed(config.Named(), onServer, anyOf()).only(is("enabled")))
	}
	return configs
}

const (
	tlsType            = "kubernetes.io/tls"
	registryType       = "kubernetes.io/dockerconfigjson"
	projectSecretLabel = "management.cattle.io/project-scoped-secret"
)

// projectSecrets lists the secrets of one type that Rancher copies to every namespace of a project.
func projectSecrets(name string, hasType test) *kind {
	secrets := listed(name, inProject, isGenerated).only(func(secret rancher.Object) bool {
		return labelled(projectSecretLabel)(secret) && hasType(secret)
	})
	secrets.Locate = func(ctx context.Context, query property.Map) (property.Map, error) {
		namespace, err := data.StorageNamespace(ctx, engine.SessionOf(ctx).Client, query.Get("projectId").AsString())
		return query.Set("storageNamespace", property.New(namespace)), err
	}
	return secrets
}
