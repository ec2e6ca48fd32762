package sandbox

import (
	"cmp"
	"path"
)

// setCondition sets one of status.conditions, with the reason that Rancher gives for that status.
func (s *Server) setCondition(o object, name, status, message string) {
	c := object{"type": name, "status": status, "lastUpdateTime": s.timestamp()}
	if message != "" {
		c["message"], c["reason"] = message, "Waiting"
		if status == "False" {
			c["reason"] = "Error"
		}
	}
	all := children(o, "status.conditions")
	for i, old := range all {
		if old["type"] == name {
			if old["status"] != status || str(old, "message") != message {
				all[i] = c
				set(o, "status.conditions", all)
			}
			return
		}
	}
	set(o, "status.conditions", append(all, c))
}

// satisfy sets conditions to True.
func (s *Server) satisfy(o object, names ...string) {
	for _, name := range names {
		s.setCondition(o, name, "True", "")
	}
}

func condition(o object, name string) object {
	for _, c := range children(o, "status.conditions") {
		if c["type"] == name {
			return c
		}
	}
	return nil
}

func holds(o object, name string) bool { return condition(o, name)["status"] == "True" }

// transitions names the state that Norman shows while a condition is not yet True.
var transitions = map[string]string{
	"Pending": "pending", "Provisioned": "provisioning", "Waiting": "waiting", "Updated": "updating",
	"Active": "activating", "Inactive": "deactivating", "Downloaded": "downloading",
	"BackingNamespaceCreated": "configuring", "InitialRolesPopulated": "activating",
}

// summarize returns Norman's state, transitioning and transitioningMessage.
func summarize(o object) (state, transitioning, message string) {
	if deleting(o) {
		return "removing", "yes", "waiting on " + finalizerName(o)
	}
	for _, c := range children(o, "status.conditions") {
		name := transitions[str(c, "type")]
		switch {
		case name == "" || c["status"] == "True":
		case c["status"] == "False":
			return name, "error", str(c, "message")
		default:
			state, message = cmp.Or(state, name), cmp.Or(message, str(c, "message"))
		}
	}
	if state != "" {
		return state, "yes", message
	}
	if ready := condition(o, "Ready"); ready["status"] == "False" {
		return "unavailable", "error", str(ready, "message")
	}
	return "active", "no", ""
}

func finalizerName(o object) string {
	for _, f := range texts(o, "metadata.finalizers") {
		return path.Base(f)
	}
	return "removal"
}

// displayName is the name that people know an object by.
func displayName(o object) string {
	return cmp.Or(str(o, "username"), str(o, "spec.displayName"), str(o, "displayName"),
		annotation(o, displayNameKey), nameOf(o))
}
