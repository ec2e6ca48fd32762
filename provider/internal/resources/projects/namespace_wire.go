package projects

import (
	"encoding/json"
	"reflect"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// fieldPrefix starts the annotations in which Rancher keeps its own fields of a namespace.
const fieldPrefix = "field.cattle.io/"

// packedFields are those that are JSON there. While the engine has a namespace, they lie unpacked at its top.
var packedFields = []string{"resourceQuota", "containerDefaultResourceLimit"}

// ProjectOf returns the ID of a Kubernetes namespace's project, or "".
func ProjectOf(namespace rancher.Object) string {
	return namespace.String("metadata", "annotations", fieldPrefix+"projectId")
}

// Assign puts a Kubernetes namespace, or a patch for one, in a project. A cluster's ID takes it out of any.
func Assign(namespace rancher.Object, projectID string) {
	_, project, isProject := strings.Cut(projectID, ":")
	for part, value := range map[string]string{"annotations": projectID, "labels": project} {
		if namespace.Delete("metadata", part, fieldPrefix+"projectId"); isProject {
			namespace.Set(value, "metadata", part, fieldPrefix+"projectId")
		}
	}
}

// annotationJSON reads an annotation that holds an object. One that is damaged holds nothing, for Rancher too.
func annotationJSON(namespace rancher.Object, key string) rancher.Object {
	var object rancher.Object
	if json.Unmarshal([]byte(namespace.String("metadata", "annotations", key)), &object) != nil {
		return nil
	}
	return object
}

func unpackAnnotations(namespace rancher.Object) {
	for _, field := range packedFields {
		if object := annotationJSON(namespace, fieldPrefix+field); len(object) > 0 {
			namespace.Set(object, field)
		}
	}
}

// packAnnotations turns changes to the unpacked fields into changes to the annotations.
func packAnnotations(live, namespace rancher.Object) error {
	if projectID := namespace.String("projectId"); projectID != live.String("projectId") {
		Assign(namespace, projectID)
	}
	for _, field := range packedFields {
		switch wanted := namespace.Map(field); {
		case reflect.DeepEqual(wanted, live.Map(field)):
		case len(wanted) == 0:
			namespace.Delete("metadata", "annotations", fieldPrefix+field)
		default:
			text, err := json.Marshal(wanted)
			if err != nil {
				return err
			}
			namespace.Set(string(text), "metadata", "annotations", fieldPrefix+field)
		}
	}
	// Left as they were, they stay out of the patch.
	for _, field := range append([]string{"projectId"}, packedFields...) {
		if delete(namespace, field); live[field] != nil {
			namespace[field] = live[field]
		}
	}
	return nil
}
