package core

import (
	"cmp"
	"path"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// SetCondition sets one of status.conditions, with the reason that Rancher gives for that status.
func (s *Server) SetCondition(o object, name, status, message string) {
	c := object{"type": name, "status": status, "lastUpdateTime": s.Timestamp()}
	if message != "" {
		c["message"], c["reason"] = message, "Waiting"
		if status == "False" {
			c["reason"] = "Error"
		}
	}
	all := tree.Children(o, "status.conditions")
	for i, old := range all {
		if old["type"] == name {
			if old["status"] != status || tree.Str(old, "message") != message {
				all[i] = c
				tree.Set(o, "status.conditions", all)
			}
			return
		}
	}
	tree.Set(o, "status.conditions", append(all, c))
}

// Satisfy sets conditions to True.
func (s *Server) Satisfy(o object, names ...string) {
	for _, name := range names {
		s.SetCondition(o, name, "True", "")
	}
}

// transitions names the state that Norman shows while a condition is not yet True.
var transitions = map[string]string{
	"Pending": "pending", "Provisioned": "provisioning", "Waiting": "waiting", "Updated": "updating",
	"Active": "activating", "Inactive": "deactivating", "Downloaded": "downloading",
	"BackingNamespaceCreated": "configuring", "InitialRolesPopulated": "activating",
}

// summarize returns Norman's state, transitioning and transitioningMessage.
func summarize(o object) (state, transitioning, message string) {
	if tree.Deleting(o) {
		return "removing", "yes", "waiting on " + finalizerName(o)
	}
	for _, c := range tree.Children(o, "status.conditions") {
		name := transitions[tree.Str(c, "type")]
		switch {
		case name == "" || c["status"] == "True":
		case c["status"] == "False":
			return name, "error", tree.Str(c, "message")
		default:
			state, message = cmp.Or(state, name), cmp.Or(message, tree.Str(c, "message"))
		}
	}
	if state != "" {
		return state, "yes", message
	}
	if ready := tree.Condition(o, "Ready"); ready["status"] == "False" {
		return "unavailable", "error", tree.Str(ready, "message")
	}
	return "active", "no", ""
}

func finalizerName(o object) string {
	for _, f := range tree.Texts(o, "metadata.finalizers") {
		return path.Base(f)
	}
	return "removal"
}

// DisplayName is the name that people know an object by.
func DisplayName(o object) string {
	return cmp.Or(tree.Str(o, "username"), tree.Str(o, "spec.displayName"), tree.Str(o, "displayName"),
		tree.Annotation(o, DisplayNameKey), tree.NameOf(o))
}
