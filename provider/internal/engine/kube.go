package engine

import (
	"cmp"
	"context"
	"encoding/json"
	"net/url"
	"reflect"
	"strings"
	"time"

	jsonpatch "github.com/evanphx/json-patch/v5"
	"k8s.io/apimachinery/pkg/util/rand"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// LocalCluster is the cluster that Rancher itself runs in.
const LocalCluster = "local"

// Kube locates an object in the Kubernetes API that Rancher proxies.
type Kube struct {
	// Cluster defaults to LocalCluster.
	Cluster    string
	APIVersion string
	Kind       string
	// Plural defaults to the kind in lower case, with an s.
	Plural string
	// Namespace is empty for a cluster-scoped object.
	Namespace, Name string
	// NamePrefix starts a random name for an object that has none. We pick it, not the server, so
	// that the object can be found when the reply to its create is lost.
	NamePrefix string
	// Birth is the dotted path of what stands in for the UID, where a controller makes the same object anew.
	Birth string
}

// Management locates an object of management.cattle.io, where Norman's own objects are stored.
func Management(kind, normanID string) *Kube {
	namespace, name, namespaced := strings.Cut(normanID, ":")
	if !namespaced {
		namespace, name = "", normanID
	}
	return &Kube{APIVersion: "management.cattle.io/v3", Kind: kind, Namespace: namespace, Name: name}
}

// CollectionPath implements API.
func (k Kube) CollectionPath() string {
	path := rancher.Path("/k8s/clusters/%s", cmp.Or(k.Cluster, LocalCluster))
	if group, version, grouped := strings.Cut(k.APIVersion, "/"); grouped {
		path += rancher.Path("/apis/%s/%s", group, version)
	} else {
		path += rancher.Path("/api/%s", k.APIVersion)
	}
	if k.Namespace != "" {
		path += rancher.Path("/namespaces/%s", k.Namespace)
	}
	return path + rancher.Path("/%s", cmp.Or(k.Plural, strings.ToLower(k.Kind)+"s"))
}

// ObjectPath implements API.
func (k Kube) ObjectPath() string { return k.CollectionPath() + rancher.Path("/%s", k.Name) }

func (k Kube) named() bool      { return k.Name != "" }
func (k Kube) cluster() string  { return k.Cluster }
func (k Kube) watchable() *Kube { return &k }

func (k Kube) prepare(object rancher.Object) API {
	if k.Name == "" {
		k.Name = k.NamePrefix + rand.String(5)
	}
	object["apiVersion"], object["kind"] = k.APIVersion, k.Kind
	object.Set(k.Name, "metadata", "name")
	if k.Namespace != "" {
		object.Set(k.Namespace, "metadata", "namespace")
	}
	return k
}

func (k Kube) at(object rancher.Object) API {
	k.Namespace, k.Name = object.String("metadata", "namespace"), object.String("metadata", "name")
	return k
}

func (Kube) listFilter(rancher.Object) url.Values { return nil }

func (k Kube) patch(ctx context.Context, client *rancher.Client, _ *shape.Field, live, desired rancher.Object) (rancher.Object, error) {
	if addsNull(map[string]any(live), map[string]any(desired)) {
		return client.Put(ctx, k.ObjectPath(), desired) // a merge patch cannot set null, which chart values may
	}
	// With the version in the patch, Kubernetes refuses it if a rival has changed a list that it replaces.
	base := live.Clone()
	base.Delete("metadata", "resourceVersion")
	before, err := json.Marshal(base)
	if err != nil {
		return nil, err
	}
	after, err := json.Marshal(desired)
	if err != nil {
		return nil, err
	}
	patch, err := jsonpatch.CreateMergePatch(before, after)
	if err != nil {
		return nil, err
	}
	return client.Patch(ctx, k.ObjectPath(), json.RawMessage(patch))
}

func addsNull(live, desired any) bool {
	before, _ := live.(map[string]any)
	after, _ := desired.(map[string]any)
	for key, value := range after {
		was, existed := before[key]
		if value == nil && (!existed || was != nil) || !reflect.DeepEqual(was, value) && addsNull(was, value) {
			return true
		}
	}
	return false
}

func (Kube) createdAt(object rancher.Object) time.Time {
	return parseTime(object.String("metadata", "creationTimestamp"))
}

func (Kube) remains(reply rancher.Object) bool {
	return reply.String("kind") != "Status" || reply.String("status") != "Success"
}
