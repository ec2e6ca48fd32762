package data

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/projects"
)

// Secret, Certificate and Registry are Kubernetes secrets, and are written as such: Norman has no way to
// give a type, and never returns a key or a password, so that their drift could not be seen.

const inProjectID = "{storageNamespace}:{name}"

var (
	inProjectImport = engine.ImportAs("{namespaceId}.{projectId}."+inProjectID, "{projectId}."+inProjectID)
	inProjectUnique = []string{"projectId", "namespaceId", "name"}
)

// InProject places a secret in every namespace of a project, or in one of them.
type InProject struct {
	// ProjectID is the project, as `<cluster>:<project>`.
	ProjectID string `pulumi:"projectId" provider:"replaceOnChanges" wire:"-"`
	// NamespaceID is the one namespace that gets the secret. Without it, Rancher copies the secret to
	// every namespace of the project.
	NamespaceID string `pulumi:"namespaceId,optional" provider:"replaceOnChanges" wire:"-,dnslabel"`
	// Name is the secret's name in Kubernetes.
	Name string `pulumi:"name,optional" provider:"replaceOnChanges" wire:"metadata.name,autoname,dnssubdomain"`
	// Description says what the secret is for.
	Description     string `pulumi:"description,optional" wire:"metadata.annotations[field.cattle.io/description]"`
	engine.Metadata `wire:"metadata"`
	engine.Disruptive
}

// Stored says where the secret of a project is.
type Stored struct {
	// StorageNamespace is the namespace that holds the original: `namespaceId`, or else the project's
	// own namespace in the cluster that Rancher runs in.
	StorageNamespace string `pulumi:"storageNamespace" wire:"metadata.namespace"`
}

func (in InProject) place() InProject { return in }
func (s Stored) namespace() string    { return s.StorageNamespace }
func (s *Stored) storeIn(name string) { s.StorageNamespace = name }

// placed is the arguments of a secret in a project, and projectSecret is its state.
type (
	placed        interface{ place() InProject }
	projectSecret interface {
		placed
		namespace() string
	}
)

func inProjectAPI[S projectSecret](_ string, secret S) engine.API {
	in := secret.place()
	api := engine.Kube{APIVersion: "v1", Kind: "Secret", Namespace: secret.namespace(), Name: in.Name}
	if in.NamespaceID != "" {
		api.Cluster, _, _ = strings.Cut(in.ProjectID, ":")
		api.Namespace = in.NamespaceID
	}
	return api
}

func inProjectLookup(omit ...string) *engine.Lookup {
	return &engine.Lookup{By: []string{"projectId", "name"}, Optional: []string{"namespaceId"}, Omit: omit}
}

func validateProject[A placed](check *engine.Check[A]) {
	id := check.Args.place().ProjectID
	if cluster, project, _ := strings.Cut(id, ":"); check.Known("projectId") && (cluster == "" || project == "") {
		check.Fail("projectId", "%q is not a project's ID, which is <cluster>:<project>", id)
	}
}

func storageIsKnown[A placed, S projectSecret]() []engine.Need[A, S] {
	return []engine.Need[A, S]{{
		Property: "projectId",
		Met: func(ctx context.Context, op *engine.Op[A, S]) (await.Status, error) {
			return await.Done, findStorage(ctx, op.View)
		},
	}}
}

// readInProject reads the secret, and refuses one that is not of the wanted type, if there is one.
func readInProject[A placed, S projectSecret](wanted string) func(context.Context, *engine.View[A, S]) error {
	return func(ctx context.Context, v *engine.View[A, S]) error {
		if err := findStorage(ctx, v); err != nil {
			return err
		}
		if err := v.Fetch(ctx); err != nil {
			return err
		}
		if in := v.State.place(); v.Phase == engine.LookingUp && in.NamespaceID != "" {
			if err := checkNamespace(ctx, v.Client, in); err != nil {
				return err
			}
		}
		return checkType(v.Live, wanted)
	}
}

// checkNamespace refuses a namespace of another project. The path of its secrets has only the cluster.
func checkNamespace(ctx context.Context, client rancher.Reader, in InProject) error {
	namespace, err := client.Get(ctx, projects.NamespaceAPI(projects.ClusterOf(in.ProjectID), in.NamespaceID).ObjectPath())
	if err == nil && projects.ProjectOf(namespace) != in.ProjectID {
		return fmt.Errorf("namespaceId: the namespace %q is not in the project %q", in.NamespaceID, in.ProjectID)
	}
	return err
}

func checkType(live rancher.Object, wanted string) error {
	if actual := live.String("type"); live != nil && wanted != "" && actual != wanted {
		return fmt.Errorf("the secret %s:%s has the type %s, and not %s", live.String("metadata", "namespace"), live.String("metadata", "name"), actual, wanted)
	}
	return nil
}

// findStorage learns where a secret for the whole project is kept, unless that is known.
func findStorage[A placed, S projectSecret](ctx context.Context, v *engine.View[A, S]) error {
	in := v.State.place()
	if in.NamespaceID != "" || v.State.namespace() != "" {
		return nil
	}
	namespace, err := StorageNamespace(ctx, v.Client, in.ProjectID)
	if state, stored := any(&v.State).(interface{ storeIn(string) }); stored && err == nil {
		state.storeIn(namespace)
	}
	return err
}

// StorageNamespace asks a project for its own namespace, whose name depends on the Rancher that made the project.
func StorageNamespace(ctx context.Context, client rancher.Reader, projectID string) (string, error) {
	path := rancher.Path("/v3/projects/%s", projectID)
	project, err := client.CachedGet(ctx, path) // the name never changes
	if err != nil {
		project, err = client.Get(ctx, path)
	}
	_, name, _ := strings.Cut(projectID, ":")
	return cmp.Or(project.String("backingNamespace"), name), err
}

// markProject gives a new secret the marks by which Rancher lists it under its project, and copies it.
func markProject[A placed, S any](v *engine.View[A, S], secret rancher.Object) error {
	if v.Phase != engine.Creating {
		return nil
	}
	in := v.Args.place()
	secret.Set(in.ProjectID, "metadata", "annotations", "field.cattle.io/projectId")
	if cluster, project, _ := strings.Cut(in.ProjectID, ":"); in.NamespaceID == "" {
		secret.Set(project, "metadata", "labels", "management.cattle.io/project-scoped-secret")
		secret.Set(cluster, "metadata", "labels", "management.cattle.io/project-scoped-secret-cluster")
	}
	return nil
}
