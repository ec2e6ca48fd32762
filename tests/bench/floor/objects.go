package main

import (
	"fmt"
	"strings"
)

const (
	core       = "/k8s/clusters/local/api/v1"
	management = "/k8s/clusters/local/apis/management.cattle.io/v3"
)

type fields = map[string]any

// object is where a resource lives in Kubernetes, and what creates it.
type object struct {
	collection, name string
	createAt         string
	body             fields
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
		return inCore("/namespaces", kind, fields{"annotations": fields{"field.cattle.io/projectId": inputs["projectId"]}}, fields{})
	case "SecretV2":
		return inCore(fmt.Sprintf("/namespaces/%s/secrets", inputs["namespace"]), "Secret", fields{}, fields{"stringData": inputs["data"]})
	case "ConfigMapV2":
		return inCore(fmt.Sprintf("/namespaces/%s/configmaps", inputs["namespace"]), "ConfigMap", fields{}, fields{"data": inputs["data"]})
	}
	// The rest are made through Norman, whose fields are the inputs and whose IDs are [<namespace>:]<name>.
	plural := "/" + strings.ToLower(kind) + "s"
	made := object{collection: management + plural, name: id, createAt: "/v3" + plural, body: inputs}
	if namespace, name, namespaced := strings.Cut(id, ":"); namespaced {
		made.collection, made.name = management+"/namespaces/"+namespace+plural, name
	}
	return made
}
