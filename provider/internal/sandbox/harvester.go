package sandbox

// harvesterKubeconfig is Harvester's own endpoint, on a cluster that Rancher has labelled as one. It makes
// what is missing of a service account, its token and its bindings.
func (c *call) harvesterKubeconfig() (reply, error) {
	if label(c.get(clusters.named(c.cluster)), "provider.cattle.io") != "harvester" {
		return reply{}, verbatim(404, nil)
	}
	namespace, name := str(c.body, "namespace"), str(c.body, "serviceAccountName")
	if name == "" || str(c.body, "clusterRoleName") == "" || c.get(namespaces.named(namespace).in(c.cluster)) == nil {
		return reply{}, refuse(422, "InvalidBodyContent", "fail to create serviceAccount %s/%s", namespace, name)
	}
	place := func(kindName, namespace, name string) ref {
		return c.findKind(c.cluster, func(k *kind) bool { return k.name == kindName }).at(namespace, name).in(c.cluster)
	}
	account := c.ensure(place("ServiceAccount", namespace, name), object{})
	subjects := []object{{"kind": "ServiceAccount", "namespace": namespace, "name": name}}
	c.ensure(place("RoleBinding", namespace, namespace+"-"+name), ownedBy(account, object{"subjects": subjects}))
	// Kubernetes never collects this one, since its owner is in a namespace.
	c.ensure(place("ClusterRoleBinding", "", namespace+"-"+name), object{"subjects": subjects})
	secret := c.ensure(place("Secret", namespace, name+"-token"), ownedBy(account, object{
		"type": "kubernetes.io/service-account-token", "data": object{"token": encode(c.issue())},
	}))
	server := endpoint{"default", str(c.get(clusters.named(c.cluster)), "status.apiEndpoint"), c.CACert}
	text := kubeconfig("default", decode(get(secret, "data.token")), "default", []endpoint{server})
	return reply{status: 200, body: toJSON(text), contentType: "application/json"}, nil
}
