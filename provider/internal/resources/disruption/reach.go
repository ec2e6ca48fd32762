package disruption

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

const (
	defaultWorkspace = "fleet-default"
	globalData       = "cattle-global-data"
	systemNamespace  = "cattle-system"
)

// reach says whose clusters can use the object: those of one Fleet workspace, or of all if that is empty. It asks
// the server nothing where the namespace's name tells, and otherwise once in a run.
func (s *source) reach(ctx context.Context, session *engine.Session) (workspace string, inReach bool, err error) {
	isSecret := s.kind == "Secret"
	everywhere := isSecret && (s.namespace == globalData || s.annotations[authorizedForCloud] != "")
	mayLogIn := isSecret && s.namespace == systemNamespace
	switch {
	case !everywhere && !mayLogIn && isBuiltIn(s.namespace):
		return "", false, nil
	case session.Client == nil:
		return "", false, session.Unusable
	case everywhere:
		return "", true, nil
	case mayLogIn:
		s.defaultRegistry, err = defaultRegistryOf(ctx, session.Client, s.name)
		return "", s.defaultRegistry != "", err
	case s.namespace == defaultWorkspace || s.annotations[authorizedForFiles] != "":
		return s.namespace, true, nil
	}
	names, err := workspaces(ctx, session.Client)
	return s.namespace, slices.Contains(names, s.namespace), err
}

// isBuiltIn reports a namespace of Kubernetes or of Rancher itself, which is no workspace.
func isBuiltIn(namespace string) bool {
	return namespace == "" || namespace == "default" || strings.HasPrefix(namespace, "kube-") || strings.HasPrefix(namespace, "cattle-")
}

// workspaces names the Fleet workspaces or, for a user who may not list them, those of the user's clusters.
func workspaces(ctx context.Context, client rancher.Reader) ([]string, error) {
	found, err := client.CachedList(ctx, engine.Management("FleetWorkspace", "").CollectionPath())
	if !rancher.IsForbidden(err) {
		return rancher.Pluck(found, "metadata", "name"), err
	}
	clusters, err := client.CachedList(ctx, "/v3/clusters")
	return slices.Compact(slices.Sorted(slices.Values(rancher.Pluck(clusters, "fleetWorkspaceName")))), err
}

// workspacesOfProject names the workspaces that get a copy of each secret of a project.
func workspacesOfProject(ctx context.Context, session *engine.Session, projectID string) (inProject []string, err error) {
	if !strings.HasPrefix(projectID, engine.LocalCluster+":") {
		return nil, nil
	}
	if session.Client == nil {
		return nil, session.Unusable
	}
	names, err := workspaces(ctx, session.Client)
	for _, name := range slices.DeleteFunc(names, func(name string) bool { return name == "" }) {
		namespace, err := session.Client.CachedGet(ctx, engine.Kube{APIVersion: "v1", Kind: "Namespace", Name: name}.ObjectPath())
		// Whoever may write a project's secrets may read its namespaces.
		if err != nil && !rancher.IsNotFound(err) && !rancher.IsForbidden(err) {
			return nil, err
		}
		if namespace.String("metadata", "annotations", "field.cattle.io/projectId") == projectID {
			inProject = append(inProject, name)
		}
	}
	return inProject, err
}

// defaultRegistryOf returns the server's default registry, if the secret is among its pull secrets.
func defaultRegistryOf(ctx context.Context, client rancher.Reader, secret string) (string, error) {
	setting := func(name string) (string, error) {
		found, err := client.CachedGet(ctx, rancher.Path("/v3/settings/%s", name))
		if rancher.IsNotFound(err) {
			return "", nil // an older server
		}
		return cmp.Or(found.String("value"), found.String("default")), err
	}
	names, err := setting("system-default-registry-pull-secrets")
	if !slices.Contains(strings.FieldsFunc(names, func(r rune) bool { return r == ',' || r == ' ' }), secret) {
		return "", err
	}
	return setting("system-default-registry")
}
