package apps

import (
	"fmt"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/helmcli"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// podLogKey is where the sandbox keeps a pod's log.
const podLogKey = "sandbox.cattle.io/log"

func commandLine(command helmcli.Command) string { return "helm " + strings.Join(command.Args(), " ") }

// operate stores an Operation and its pod, and runs Helm after the settle time.
func operate(c *core.Call, app kinds.Ref, action string, commands []helmcli.Command) (core.Answer, error) {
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
	}}), object{"status": object{"phase": "Running"}}))
	finish := func(log string, ok bool) { finishOperation(c.Server, operation, pod, log, ok) }
	var run func()
	run = func() {
		switch {
		case c.Held(app.Name):
			c.Park(run)
		case c.Real(app.Cluster) != nil:
			startRealHelm(c, app, commands, finish)
		default:
			finish(playHelm(c.Server, app, commands))
		}
	}
	c.Later(func() {
		c.Edit(operation, func(o object) {
			tree.MergePatch(tree.Branch(o, "status"), object{"podCreated": true, "observedGeneration": tree.Get(o, "metadata.generation")})
			c.SetCondition(o, "Reconciling", "True", "running operation")
			c.SetCondition(o, "Stalled", "False", "")
		})
		run()
	})
	return core.Created(object{"type": "chartActionOutput", "operationName": name, "operationNamespace": app.Namespace})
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
