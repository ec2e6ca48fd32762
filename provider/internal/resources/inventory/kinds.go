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
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/fleet"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/hosted"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/machines"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/projects"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/server"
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

func listed(resource engine.Searchable, at level, builtIn test) *kind {
	in := map[level][]string{
		inWorkspace: {"workspace", "fleetNamespace"},
		inCluster:   {"clusterId"},
		inProject:   {"projectId"},
		inNamespace: {"clusterId", "namespace"},
	}
	return &kind{engine.Listing{Of: resource, In: in[at]}, at, builtIn}
}

// only narrows a kind whose collection holds other things too.
func (k *kind) only(belongs test) *kind {
	k.Only = func(found engine.Found) bool { return belongs(found.Live) }
	return k
}

var kinds = slices.Concat(authConfigs(), []*kind{
	listed(&access.User, onServer, isFirstAdmin).only(has("username")),
	listed(&access.GlobalRole, onServer, is("builtin")),
	listed(&access.GlobalRoleBinding, onServer, anyOf(isFirstAdmin, isGenerated)),
	listed(&access.RoleTemplate, onServer, is("builtin")),
	listed(&access.OidcClient, onServer, isGenerated),
	listed(&server.Setting, onServer, isUnchosenSetting),
	listed(&server.Feature, onServer, isUnchosenFeature),
	listed(&machines.CloudCredential, onServer, isGenerated),
	listed(&machines.NodeDriver, onServer, isShippedDriver),
	listed(&hosted.ClusterDriver, onServer, isShippedDriver),
	listed(&hosted.PodSecurityAdmissionConfigurationTemplate, onServer, named("rancher-privileged", "rancher-restricted")),
	listed(&hosted.Cluster, onServer, anyOf(is("internal"), mirrorsClusterV2)),
	listed(&fleet.FleetWorkspace, onServer, named("fleet-default", "fleet-local")),

	listed(&clusters.ClusterV2, inWorkspace, anyOf()).only(has("spec", "rkeConfig")),
	listed(&fleet.FleetGitRepo, inWorkspace, isGenerated),
	listed(&fleet.FleetClusterGroup, inWorkspace, anyOf(isGenerated, isLocalClusterGroup)),

	listed(&projects.Project, inCluster, labelled("authz.management.cattle.io/default-project", "authz.management.cattle.io/system-project")),
	listed(&access.ClusterRoleTemplateBinding, inCluster, isAutomaticMember),
	listed(&hosted.ClusterProxyConfigV2, inCluster, isGenerated),
	listed(&apps.CatalogV2, inCluster, named("rancher-charts", "rancher-partner-charts", "rancher-rke2-charts")),
	listed(&apps.AppV2, inCluster, isSystemApp).only(labelled("catalog.cattle.io/cluster-repo-name")),
	listed(&data.StorageClassV2, inCluster, isGenerated),

	listed(&projects.Namespace, inProject, anyOf(isSystemNamespace, named("default"))),
	listed(&access.ProjectRoleTemplateBinding, inProject, isAutomaticMember),
	projectSecrets(&data.Certificate, ofType(tlsType)),
	projectSecrets(&data.Registry, ofType(registryType)),
	projectSecrets(&data.Secret, not(ofType(tlsType, registryType))),

	listed(&data.SecretV2, inNamespace, anyOf(isGenerated, labelled(projectSecretLabel), ofType("helm.sh/release.v1", "kubernetes.io/service-account-token"))),
	listed(&data.ConfigMapV2, inNamespace, anyOf(isGenerated, named("kube-root-ca.crt"))),
})

func authConfigs() (configs []*kind) {
	for _, entry := range auth.All {
		if config, isResource := entry.(engine.Searchable); isResource {
			configs = append(configs, listed(config, onServer, anyOf()).only(is("enabled")))
		}
	}
	return configs
}

const (
	tlsType            = "kubernetes.io/tls"
	registryType       = "kubernetes.io/dockerconfigjson"
	projectSecretLabel = "management.cattle.io/project-scoped-secret"
)

// projectSecrets lists the secrets of one type that Rancher copies to every namespace of a project.
func projectSecrets(resource engine.Searchable, hasType test) *kind {
	secrets := listed(resource, inProject, isGenerated).only(func(secret rancher.Object) bool {
		return labelled(projectSecretLabel)(secret) && hasType(secret)
	})
	secrets.Locate = func(ctx context.Context, query property.Map) (property.Map, error) {
		namespace, err := data.StorageNamespace(ctx, engine.SessionOf(ctx).Client, query.Get("projectId").AsString())
		return query.Set("storageNamespace", property.New(namespace)), err
	}
	return secrets
}
