package core

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// summary is the state that Norman and Steve derive from an object, by the rules of wrangler's pkg/summary/summarizers.go.
type summary struct {
	state        string
	busy, failed bool
	messages     []string
}

func (s *summary) say(message string) {
	if message != "" && !slices.Contains(s.messages, message) {
		s.messages = append(s.messages, message)
	}
}

func (s *summary) waitAs(state, message string) {
	s.state, s.busy = state, true
	s.say(message)
}

func (s *summary) message() string { return strings.Join(s.messages, "; ") }

// transitions names the state while a condition is not yet True.
var transitions = map[string]string{
	"Pending": "pending", "Provisioned": "provisioning", "Waiting": "waiting", "Updated": "updating",
	"Created": "creating", "Removed": "removing", "Processed": "processed",
	"Active": "activating", "Inactive": "deactivating", "Downloaded": "downloading", "Installed": "installing",
	"BackingNamespaceCreated": "configuring", "CreatorMadeOwner": "configuring", "InitialRolesPopulated": "activating",
}

// summarize reads conditions. The state is empty if none of them is amiss.
func summarize(conditions ...object) *summary {
	s := &summary{}
	for _, c := range conditions {
		if c["reason"] == "Error" || c["type"] == "Stalled" && c["status"] == "True" {
			s.state, s.failed = "error", true
			s.say(tree.Str(c, "message"))
		}
	}
	for _, c := range conditions {
		switch state := transitions[tree.Str(c, "type")]; {
		case state != "" && c["status"] == "False":
			s.state, s.failed = state, true
			s.say(tree.Str(c, "message"))
		case state != "" && c["status"] == "Unknown" && s.state == "":
			s.waitAs(state, tree.Str(c, "message"))
		}
	}
	for _, rule := range []struct{ name, status, state string }{{"Reconciling", "True", "reconciling"}, {"Ready", "False", "unavailable"}} {
		for _, c := range conditions {
			if s.state == "" && c["type"] == rule.name && c["status"] == rule.status {
				s.waitAs(rule.state, tree.Str(c, "message"))
			}
		}
	}
	return s
}

// normanState returns Norman's state, transitioning and transitioningMessage.
func normanState(o object) (state, transitioning, message string) {
	s := summarize(tree.Children(o, "status.conditions")...)
	if tree.Deleting(o) {
		s.waitAs("removing", "")
		if finalizers := tree.Texts(o, "metadata.finalizers"); len(finalizers) > 0 {
			s.say("waiting on " + strings.TrimPrefix(finalizers[0], "controller.cattle.io/"))
		}
	}
	switch {
	case s.failed:
		transitioning = "error"
	case s.busy:
		transitioning = "yes"
	default:
		transitioning = "no"
	}
	return cmp.Or(s.state, "active"), transitioning, s.message()
}

// steveState returns Steve's metadata.state. Where the conditions say nothing, it asks the kstatus of Kubernetes' cli-utils.
func steveState(k *kinds.Kind, o object) object {
	s := summarize(tree.Children(o, "status.conditions")...)
	s.state = cmp.Or(s.state, tree.Str(o, "status.summary.state"), strings.ToLower(tree.Str(o, "status.phase")))
	generation, observed := tree.Num(o, "metadata.generation"), tree.Num(o, "status.observedGeneration")
	switch {
	case s.state != "":
	case tree.Deleting(o):
		s.waitAs("removing", "Resource scheduled for deletion")
	case tree.Get(o, "status.observedGeneration") != nil && observed != generation:
		s.waitAs("in-progress", fmt.Sprintf("%s generation is %d, but latest observed generation is %d", k.Name, generation, observed))
	case k.Group == "" && (k.Name == "Secret" || k.Name == "ConfigMap"):
		s.say("Resource is always ready")
	case tree.Holds(o, "Ready"):
		s.say("Resource is Ready")
	default:
		s.say("Resource is current")
	}
	return object{"name": cmp.Or(s.state, "active"), "message": s.message(), "transitioning": s.busy, "error": s.failed}
}

// flagCondition adds Steve's verdict to one condition. As recorded of ClusterV2, a Ready that is
// only Unknown is an error too, once it has a message.
func flagCondition(k *kinds.Kind, c object) {
	s := summarize(c)
	unready := strings.HasSuffix(k.Group, "cattle.io") && c["type"] == "Ready" && c["status"] != "True" && tree.Str(c, "message") != ""
	c["transitioning"], c["error"] = s.busy, s.failed || unready
}
