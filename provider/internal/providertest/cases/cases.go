// Package cases holds a sample of every resource and variant. The lifecycle table, the fault sweep and
// the leak test run over all of them.
package cases

import (
	"slices"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

type (
	// Stack is short for the tables' sake.
	Stack = providertest.Stack
	// Resource is short for the tables' sake.
	Resource = providertest.Resource
	// Props is short for the tables' sake.
	Props = providertest.Props
)

// Case is one resource as a program would declare it, before and after an edit.
type Case struct {
	// Kind is the resource, such as "Project". Variant tells several cases of one kind apart.
	Kind, Variant string
	// Declare creates what the resource depends on, and returns its inputs before and after the edit.
	Declare func(s *Stack) (first, second Props)
	// Replaces is set if the edit replaces the resource, as any edit of some kinds does.
	Replaces bool
	// Drift changes on the server something that the first inputs declare. It is nil if nothing can change.
	Drift func(s *Stack, r *Resource)
	// ImportID is needed where an import takes more than the resource's ID.
	ImportID func(r *Resource) string
	// Lookup returns the arguments of get<Kind> that find the resource.
	Lookup func(r *Resource) Props

	// Stays is set if the object outlives its resource, as a built-in one does.
	Stays bool
	// SandboxOnly says why a real Rancher without nodes, Helm or clouds cannot run the case.
	SandboxOnly string
	// StandardUser is set if Rancher lets a standard user who owns the local cluster run the whole case.
	StandardUser bool
}

// Name identifies the case in a test's output.
func (c Case) Name() string {
	if c.Variant == "" {
		return c.Kind
	}
	return c.Kind + "-" + c.Variant
}

// IDToImport is what `pulumi import` takes for the case's resource.
func (c Case) IDToImport(r *Resource) string {
	if c.ImportID != nil {
		return c.ImportID(r)
	}
	return r.ID
}

// All returns every case.
func All() []Case {
	return slices.Concat(access, catalogs, appCases(shop), auth, backups, clusters, data, fleet, manifestCases(kubePublic),
		patchCases(place{"local", "fleet-default"}), grants, hosted, machines, nodes, projects, server)
}

// A place is where a case puts an object that any cluster can hold.
type place struct{ cluster, namespace string }

var (
	kubePublic = place{"local", "kube-public"}
	shop       = place{"local", "shop"}
)

// path is that of the place's Kubernetes API, and then the rest.
func (p place) path(rest string) string { return "/k8s/clusters/" + p.cluster + rest }

// In returns the cases whose objects are Kubernetes' or Helm's own, for another cluster and namespace.
// An app makes that namespace, and the others need it to exist.
func In(cluster, namespace string) []Case {
	at := place{cluster, namespace}
	return slices.Concat(appCases(at), kubernetesCases(at), manifestCases(at), patchCases(at), []Case{namespaceCase(at)})
}

// allowScheduling lets clusters give their agents a priority class and a disruption budget.
func allowScheduling(s *Stack) {
	s.Create("Feature", Props{"name": sandbox.SchedulingFeature, "value": true})
}

// withMetadata adds labels and annotations, and an edit that changes, adds and drops a key.
func withMetadata(first, second Props) (Props, Props) {
	first = first.With(Props{"labels": Props{"team": "payments", "tier": "silver"}, "annotations": Props{"example.com/owner": "platform"}})
	return first, second.With(Props{"labels": Props{"tier": "gold"}, "annotations": Props{"example.com/owner": "platform", "example.com/ticket": "7"}})
}
