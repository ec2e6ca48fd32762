package main

import (
	"fmt"
	"strings"
)

const (
	core         = "/k8s/clusters/local/api/v1"
	management   = "/k8s/clusters/local/apis/management.cattle.io/v3"
	provisioning = "/k8s/clusters/local/apis/provisioning.cattle.io/v1"
)

type fields = map[string]any

// object is where a resource lives in Kubernetes, and what creates it.
type object struct {
	collection, name string
	createAt         string
	// watchAt is the kind in all namespaces, if finalizers hold its objects after a DELETE.
	watchAt string
	body    fields
}

func (o object) path() string { return o.collection + "/" + o.name }

func locate(urn, id string, inputs fields) object {
	inCore := func(collection, kind string, metadata, body fields) object {
		metadata["name"], metadata["labels"] = inputs["name"], inputs["labels"]
		body["apiVersion"], body["kind"], body["metadata"] = "v1", kind, metadata
		return object{collection: core + collection, name: id, createAt: core + collection, body: body}
	}
	kind := kindOf(urn)
	switch kind {
	case "Namespace":
		namespace := inCore("/namespaces", kind, fields{"annotations": fields{"field.cattle.io/projectId": inputs["projectId"]}}, fields{})
		namespace.watchAt = namespace.collection
		return namespace
	case "ClusterV2": // only ever read
		namespace, name, _ := strings.Cut(id, "/")
		return object{collection: provisioning + "/namespaces/" + namespace + "/clusters", name: name}
	case "SecretV2":
		return inCore(fmt.Sprintf("/namespaces/%s/secrets", inputs["namespace"]), "Secret", fields{}, fields{"stringData": inputs["data"]})
	case "ConfigMapV2":
		return inCore(fmt.Sprintf("/namespaces/%s/configmaps", inputs["namespace"]), "ConfigMap", fields{}, fields{"data": inputs["data"]})
	}
	// The rest are made through Norman, whose fields are the inputs and whose IDs are [<namespace>:]<name>.
	plural := "/" + strings.ToLower(kind) + "s"
	made := object{collection: management + plural, name: id, createAt: "/v3" + plural, watchAt: management + plural, body: inputs}
	if namespace, name, namespaced := strings.Cut(id, ":"); namespaced {
		made.collection, made.name = management+"/namespaces/"+namespace+plural, name
	}
	return made
}
