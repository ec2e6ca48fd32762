package apps

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/helmcli"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// An operation's status follows Rancher's pkg/controllers/dashboard/helm/operations.go.

// podLogKey is where the sandbox keeps a pod's log.
const podLogKey = "sandbox.cattle.io/log"

func commandLine(command helmcli.Command) string { return "helm " + strings.Join(command.Args(), " ") }

// operate stores an Operation and its pod, and runs Helm after the settle time.
func operate(c *core.Call, app kinds.Ref, action string, commands []helmcli.Command, tolerations []helmcli.Toleration) (core.Answer, error) {
	var command []string
	for _, each := range commands {
		command = append(append(command, ";", "helm"), each.Args()...)
	}
	name := "helm-operation-" + tree.Random(5)
	operation, pod := operations.At(app.Namespace, name).In(app.Cluster), kinds.Pods.At("cattle-system", name).In(app.Cluster)
	c.Ensure(pod, tree.OwnedBy(c.Ensure(operation, object{"status": object{
		"action": action, "command": command[1:], "namespace": app.Namespace, "releaseName": app.Name,
		"podName": name, "podNamespace": pod.Namespace, "token": c.Issue(), "observedGeneration": 0,
		"projectId": c.Body["projectId"],
	}}), object{"status": object{"phase": "Pending"}}))
	life, kill := context.WithCancel(context.Background())
	current := &helmRun{operation: operation, pod: pod, release: app.Name, kill: kill}
	helmRuns(c.Server)[name] = current
	finish := func(log string, ok bool) {
		if life.Err() == nil {
			delete(helmRuns(c.Server), name)
			finishOperation(c.Server, operation, pod, log, ok)
		}
		kill()
	}
	var run func()
	run = func() {
		switch {
		case life.Err() != nil:
		case c.Held(app.Name):
			current.leave = func() { abandon(c.Server, app, commands[len(commands)-1]) }
			c.Park(run)
		case c.Real(app.Cluster) != nil:
			startRealHelm(life, c, app, commands, finish)
		default:
			finish(playHelm(c.Server, app, commands))
		}
	}
	c.Later(func() {
		if life.Err() != nil || !schedule(c.Server, pod, tolerations) {
			return // A pod without container statuses leaves the operation without conditions.
		}
		c.Edit(operation, func(o object) {
			tree.MergePatch(tree.Branch(o, "status"), object{"podCreated": true, "observedGeneration": tree.Get(o, "metadata.generation")})
			c.SetCondition(o, "Reconciling", "True", "running operation")
			c.SetCondition(o, "Stalled", "False", "")
		})
		run()
	})
	return core.Created(object{"type": "chartActionOutput", "operationName": name, "operationNamespace": app.Namespace})
}

// helmRun is an operation that has not ended.
type helmRun struct {
	operation, pod kinds.Ref
	release        string
	kill           func()
	// leave records what the played Helm had begun.
	leave func()
}

// helmRuns are by the name of their pod.
var helmRuns = core.StateByName[*helmRun]()

// schedule finds the pod a node, unless all have a taint that it does not tolerate.
func schedule(s *core.Server, pod kinds.Ref, tolerations []helmcli.Toleration) bool {
	taint := *nodeTaint(s)
	fits := taint == "" || slices.ContainsFunc(tolerations, func(t helmcli.Toleration) bool {
		return (t.Key == taint || t.Key == "" && t.Operator == "Exists") && t.Value == "" && (t.Effect == "" || t.Effect == "NoSchedule")
	})
	s.Edit(pod, func(o object) {
		if o["status"] = (object{"phase": "Running"}); !fits {
			o["status"] = object{"phase": "Pending", "conditions": []object{{
				"type": "PodScheduled", "status": "False", "reason": "Unschedulable",
				"message": "0/1 nodes are available: 1 node(s) had untolerated taint {" + taint + ": }.",
			}}}
		}
	})
	return fits
}

// podRemoved stops Helm where it is. Rancher then reports the operation as a success.
func podRemoved(s *core.Server, pod kinds.Ref, _ object) {
	run := helmRuns(s)[pod.Name]
	if run == nil {
		return
	}
	delete(helmRuns(s), pod.Name)
	if run.kill(); run.leave != nil {
		run.leave()
	}
	s.Edit(run.operation, func(o object) {
		s.SetCondition(o, "Reconciling", "False", "")
		s.SetCondition(o, "Stalled", "False", "")
	})
}

func finishOperation(s *core.Server, operation, pod kinds.Ref, log string, ok bool) {
	phase, exitCode := "Succeeded", 0
	if !ok {
		phase, exitCode = "Failed", 123
	}
	s.Edit(pod, func(o object) {
		tree.Annotate(o, podLogKey, log)
		o["status"] = object{"phase": phase, "containerStatuses": []object{
			{"name": "helm", "state": object{"terminated": object{"exitCode": exitCode}}},
		}}
	})
	s.Edit(operation, func(o object) {
		tree.MergePatch(tree.Branch(o, "status"), object{"podCreated": true, "observedGeneration": tree.Get(o, "metadata.generation")})
		s.SetCondition(o, "Reconciling", "False", "")
		if s.SetCondition(o, "Stalled", "False", ""); !ok {
			s.SetCondition(o, "Stalled", "True", fmt.Sprintf(" exit code: %d", exitCode))
		}
	})
}

func operationAction(c *core.Call, r kinds.Ref, _ object, name string) (core.Answer, error) {
	if name != "logs" {
		return core.Answer{}, core.InvalidAction(name)
	}
	return podLog(c.Get(kinds.Pods.At("cattle-system", r.Name).In(r.Cluster)))
}

func podLog(pod object) (core.Answer, error) { return core.OK(tree.Annotation(pod, podLogKey)) }
