package clusters

import (
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// harvesterKubeconfig is Harvester's own endpoint, on a cluster that Rancher has labelled as one. It makes
// what is missing of a service account, its token and its bindings.
func harvesterKubeconfig(c *core.Call) (core.Answer, error) {
	if tree.Label(c.Get(kinds.Clusters.Named(c.Cluster)), "provider.cattle.io") != "harvester" {
		return core.Answer{}, core.Verbatim(404, nil)
	}
	namespace, name := tree.Str(c.Body, "namespace"), tree.Str(c.Body, "serviceAccountName")
	if name == "" || tree.Str(c.Body, "clusterRoleName") == "" || c.Get(kinds.Namespaces.Named(namespace).In(c.Cluster)) == nil {
		return core.Answer{}, core.Refuse(422, "InvalidBodyContent", "fail to create serviceAccount %s/%s", namespace, name)
	}
	place := func(kindName, namespace, name string) kinds.Ref {
		return c.FindKind(c.Cluster, func(k *kinds.Kind) bool { return k.Name == kindName }).At(namespace, name).In(c.Cluster)
	}
	account := c.Ensure(place("ServiceAccount", namespace, name), object{})
	subjects := []object{{"kind": "ServiceAccount", "namespace": namespace, "name": name}}
	c.Ensure(place("RoleBinding", namespace, namespace+"-"+name), tree.OwnedBy(account, object{"subjects": subjects}))
	// Kubernetes never collects this one, since its owner is in a namespace.
	c.Ensure(place("ClusterRoleBinding", "", namespace+"-"+name), object{"subjects": subjects})
	secret := c.Ensure(place("Secret", namespace, name+"-token"), tree.OwnedBy(account, object{
		"type": "kubernetes.io/service-account-token", "data": object{"token": tree.Encode(c.Issue())},
	}))
	server := endpoint{"default", tree.Str(c.Get(kinds.Clusters.Named(c.Cluster)), "status.apiEndpoint"), c.CACert}
	text := kubeconfig("default", tree.Decode(tree.Get(secret, "data.token")), "default", []endpoint{server})
	return core.Answer{Status: 200, Body: tree.ToJSON(text), ContentType: "application/json"}, nil
}
