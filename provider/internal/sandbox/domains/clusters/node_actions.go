package clusters

import (
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// This file plays a node's actions (pkg/api/norman/customization/node/node.go), and the controller that carries them
// out (pkg/controllers/managementuser/nodesyncer/cordonfieldssyncer.go).

const (
	requestPath  = "spec.desiredNodeUnschedulable"
	cordonedPath = "spec.internalNodeSpec.unschedulable"
)

// drainFailures holds what kubectl says of a drain that fails, by the node's name.
var drainFailures = core.StateByName[string]()

// FailDrains makes the drains of a node fail with kubectl's words. With none they succeed again.
func (c Controls) FailDrains(node, words string) {
	c.Sandbox.Locked(func() { drainFailures(c.Sandbox)[node] = words })
}

type nodeAction = func(*core.Call, kinds.Ref) (core.Answer, error)

func nodeActions() map[string]nodeAction {
	return map[string]nodeAction{
		"cordon": recordRequest("cordon", "true"), "uncordon": recordRequest("uncordon", "false"),
		"drain": recordRequest("drain", "drain"), "stopDrain": recordRequest("stopDrain", "stopDrain"),
	}
}

func recordRequest(action, request string) nodeAction {
	return func(c *core.Call, r kinds.Ref) (core.Answer, error) {
		node, err := c.Fetch("update", r)
		if err != nil {
			return core.Answer{}, err
		}
		if cordoned := tree.Flag(node, cordonedPath); action == "cordon" && cordoned || action == "uncordon" && !cordoned {
			return core.Answer{}, core.Refuse(422, "InvalidAction", "Node %s already %sed", r.ID(":"), action)
		}
		s := c.Server
		s.Edit(r, func(o object) {
			if tree.Set(o, requestPath, request); action == "drain" {
				input := object{"gracePeriod": -1, "timeout": 120, "ignoreDaemonSets": true}
				tree.MergePatch(input, c.Body)
				tree.Set(o, "spec.nodeDrainInput", input)
			}
		})
		s.Later(func() { carryOut(s, r) })
		return core.OK(object{})
	}
}

func carryOut(s *core.Server, r kinds.Ref) {
	switch request := tree.Str(s.Get(r), requestPath); request {
	case "true", "false":
		setCordon(s, r, request == "true")
		endRequest(s, r, request == "false")
	case "stopDrain":
		endRequest(s, r, true)
	case "drain":
		s.Edit(r, func(o object) { s.SetCondition(o, "Drained", "Unknown", "") })
		setCordon(s, r, true)
		s.Later(func() { endDrain(s, r) })
	}
}

func setCordon(s *core.Server, r kinds.Ref, cordoned bool) {
	node := s.Edit(r, func(o object) { tree.Set(o, cordonedPath, cordoned) })
	s.Edit(kinds.KubeNodes.Named(tree.Str(node, "status.nodeName")).In(r.Namespace), func(o object) { tree.Set(o, "spec.unschedulable", cordoned) })
}

func endRequest(s *core.Server, r kinds.Ref, forgetsDrain bool) {
	s.Edit(r, func(o object) {
		if tree.Set(o, requestPath, nil); forgetsDrain {
			tree.Set(o, "status.conditions", slices.DeleteFunc(tree.Children(o, "status.conditions"), tree.Has("type", "Drained")))
		}
	})
}

// endDrain gives up on the failures that Rancher knows by their words. After any other the request stays.
func endDrain(s *core.Server, r kinds.Ref) {
	if tree.Str(s.Get(r), requestPath) != "drain" {
		return
	}
	s.Edit(r, func(o object) {
		words := drainFailures(s)[tree.Str(o, "status.nodeName")]
		if words == "" {
			s.Satisfy(o, "Drained")
		} else {
			s.SetCondition(o, "Drained", "False", words)
		}
		isSaid := func(known string) bool { return strings.Contains(words, known) }
		if words == "" || slices.ContainsFunc([]string{"--ignore-daemonsets", "--delete-emptydir-data", "--force", "did not complete within"}, isSaid) {
			tree.Set(o, requestPath, nil)
		}
	})
}
