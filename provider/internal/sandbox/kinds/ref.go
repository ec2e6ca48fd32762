package kinds

import (
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// Ref locates an object. Without a name it stands for a collection.
type Ref struct {
	Cluster         string
	Kind            *Kind
	Namespace, Name string
}

// All stands for the kind's objects in the local cluster.
func (k *Kind) All() Ref { return Ref{Local, k, "", ""} }

// Named locates an object of the local cluster that has no namespace.
func (k *Kind) Named(name string) Ref { return Ref{Local, k, "", name} }

// At locates an object in a namespace of the local cluster.
func (k *Kind) At(namespace, name string) Ref { return Ref{Local, k, namespace, name} }

// In returns the same place in another cluster.
func (r Ref) In(cluster string) Ref { r.Cluster = cluster; return r }

// Of locates an object of this collection.
func (r Ref) Of(o object) Ref { r.Namespace, r.Name = tree.NamespaceOf(o), tree.NameOf(o); return r }

// ID joins the namespace, if there is one, and the name.
func (r Ref) ID(separator string) string {
	return strings.TrimPrefix(r.Namespace+separator+r.Name, separator)
}
