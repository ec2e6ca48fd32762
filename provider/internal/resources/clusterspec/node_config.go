package clusterspec

import "github.com/pulumi/pulumi-rancher2/provider/internal/shape"

// GlobalConfig is machineGlobalConfig, in whichever form it was given.
func (c RKEConfig) GlobalConfig() map[string]any {
	return Document(c.MachineGlobalConfig, c.MachineGlobalConfigObject)
}

// Document returns whichever is given of YAML text and its sibling object.
func Document(text string, object map[string]any) map[string]any {
	if object == nil {
		object, _ = shape.ParseYAML(text) // Check has refused text that does not parse
	}
	return object
}

// ReachesNodes reports whether Rancher passes a value of this type on to the nodes.
func ReachesNodes(value any) bool {
	switch value.(type) {
	case string, bool, []any:
		return true
	}
	return false
}
