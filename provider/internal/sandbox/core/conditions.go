package core

import (
	"cmp"
	"slices"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// SetCondition sets one of status.conditions, with the reason that Rancher usually gives for that status.
func (s *Server) SetCondition(o tree.Object, name, status, message string) {
	reason := ""
	switch {
	case name == "Reconciling" && status == "True":
		reason = name
	case message != "" && status == "False":
		reason = "Error"
	case message != "":
		reason = "Waiting"
	}
	s.SetConditionBecause(o, name, status, reason, message)
}

// SetConditionBecause sets one of status.conditions, with that reason or none.
func (s *Server) SetConditionBecause(o tree.Object, name, status, reason, message string) {
	c := object{"type": name, "status": status, "lastUpdateTime": s.Timestamp()}
	if reason != "" {
		c["reason"] = reason
	}
	if message != "" {
		c["message"] = message
	}
	all := tree.Children(o, "status.conditions")
	switch i := slices.IndexFunc(all, tree.Has("type", name)); {
	case i < 0:
		all = append(all, c)
	case all[i]["status"] != status || all[i]["reason"] != c["reason"] || all[i]["message"] != c["message"]:
		all[i] = c
	}
	tree.Set(o, "status.conditions", all)
}

// Satisfy sets conditions to True.
func (s *Server) Satisfy(o tree.Object, names ...string) {
	for _, name := range names {
		s.SetCondition(o, name, "True", "")
	}
}

// DisplayName is the name that people know an object by.
func DisplayName(o tree.Object) string {
	return cmp.Or(tree.Str(o, "username"), tree.Str(o, "spec.displayName"), tree.Str(o, "displayName"),
		tree.Annotation(o, DisplayNameKey), tree.NameOf(o))
}
