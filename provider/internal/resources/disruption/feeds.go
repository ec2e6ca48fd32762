package disruption

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterref"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// The annotations with which an object lets clusters use it: for files, and as a cloud provider's configuration.
const (
	authorizedForFiles = "rke.cattle.io/object-authorized-for-clusters"
	authorizedForCloud = "v2prov-secret-authorized-for-cluster"
)

// A source is a Secret or ConfigMap of the local cluster, which Rancher's planner may copy from into files on nodes.
type source struct {
	kind, namespace, name string
	annotations           map[string]string
	// defaultRegistry is set for a login to the registry of the setting system-default-registry.
	defaultRegistry string
}

// FeedsOfObject is the Feeds step of a resource that may stand for a Secret or a ConfigMap.
func FeedsOfObject[A, S any](ctx context.Context, v *engine.View[A, S]) ([]engine.Feed, error) {
	at, _ := v.API().(engine.Kube)
	if at.APIVersion != "v1" || at.Kind != "Secret" && at.Kind != "ConfigMap" || at.Cluster != "" && at.Cluster != engine.LocalCluster {
		return nil, nil
	}
	object, homes := source{kind: at.Kind, name: at.Name, annotations: annotationsOf(v.Stored(), v.State)}, []string{at.Namespace}
	if project := v.Input("projectId"); project.IsString() && at.Cluster == "" {
		var err error
		if homes, err = workspacesOfProject(ctx, v.Session, project.AsString()); err != nil {
			return nil, err
		}
	}
	var feeds []engine.Feed
	for _, object.namespace = range homes {
		found, err := object.feeds(ctx, v.Session)
		if feeds = append(feeds, found...); err != nil {
			return feeds, err
		}
	}
	return feeds, nil
}

// FeedsOfCredential lists the clusters that keep their snapshots with a CloudCredential.
func FeedsOfCredential(ctx context.Context, session *engine.Session, id string) ([]engine.Feed, error) {
	namespace, name, _ := strings.Cut(id, ":")
	return source{kind: "Secret", namespace: namespace, name: name}.feeds(ctx, session)
}

func annotationsOf[S any](states ...S) map[string]string {
	annotations := map[string]string{}
	for _, state := range states {
		for key, value := range shape.ToStruct[engine.Metadata](shape.FromStruct(state)).Annotations {
			annotations[key] = value
		}
	}
	return annotations
}

func (s source) feeds(ctx context.Context, session *engine.Session) ([]engine.Feed, error) {
	workspace, inReach, err := s.reach(ctx, session)
	if err != nil || !inReach {
		return nil, err
	}
	clusters, all, err := clusterref.ListProvisioned(ctx, session.Client, workspace)
	if err != nil {
		return nil, err
	}
	var feeds []engine.Feed
	for _, cluster := range clusters {
		if cluster.Get("spec", "rkeConfig") != nil && cluster.String("metadata", "deletionTimestamp") == "" {
			feeds = append(feeds, s.feedsOf(cluster)...)
		}
	}
	for _, name := range slices.Concat(s.authorizes(authorizedForFiles), s.authorizes(authorizedForCloud)) {
		if !all && rancher.Find(clusters, name, "metadata", "name") == nil {
			return feeds, fmt.Errorf("it is authorized for the cluster %q, which this user cannot see", name)
		}
	}
	return feeds, nil
}

func (s source) authorizes(annotation string) []string {
	return strings.FieldsFunc(s.annotations[annotation], func(r rune) bool { return r == ',' })
}

func (s source) feedsOf(cluster rancher.Object) (feeds []engine.Feed) {
	name, groups := cluster.String("metadata", "name"), nodesIn(cluster)
	// The planner watches only the objects that carry this annotation (pkg/controllers/capr/planner/controller.go).
	when := "the next time that Rancher looks at it"
	if slices.Contains(s.authorizes(authorizedForFiles), name) {
		when = "at once"
	}
	for _, u := range s.usesIn(cluster) {
		reached := slices.DeleteFunc(slices.Clone(groups), func(n nodes) bool { return !u.reaches(n) })
		if len(reached) == 0 {
			continue
		}
		feeds = append(feeds, engine.Feed{
			Cluster: name, Effect: fmt.Sprintf("restart %s in the cluster %q, %s", describeGroups(reached), name, when),
			Carries: func(path property.Path) bool {
				key, isContent := keyAt(path)
				return isContent && (key == "" && len(u.keys) > 0 || slices.ContainsFunc(u.keys, func(used string) bool { return u.same(key, used) }))
			},
		})
	}
	return feeds
}

var (
	// notContent are the properties that set no entry. Any other is taken to, so that a new one is covered.
	notContent = []string{"labels", "annotations", "name", "description", "type", "immutable", "allowDisruption", "allowedDisruptions", "waitForCondition"}
	// entryOf names the entries that have a property of their own.
	entryOf = map[string]string{"certs": "tls.crt", "key": "tls.key", "registries": ".dockerconfigjson"}
)

// keyAt names the entry that a property sets. The key is empty where that may be any.
func keyAt(path property.Path) (key string, isContent bool) {
	var names []string
	for segment := range path.Segments {
		if name, isKey := segment.(property.KeySegment); isKey {
			names = append(names, name.Key())
		}
	}
	if len(names) > 1 && (names[0] == "body" || names[0] == "driverCredentialConfig") {
		names = names[1:]
	}
	switch {
	case slices.Contains(notContent, names[0]):
		return "", false
	case entryOf[names[0]] != "" || len(names) == 1:
		return entryOf[names[0]], true
	}
	return names[1], true
}
