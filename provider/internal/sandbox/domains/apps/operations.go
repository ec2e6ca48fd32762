package apps

import (
	"fmt"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// operate stores an Operation and its pod, and runs Helm's work after the settle time.
func operate(c *core.Call, app kinds.Ref, action string, command []string, work func() error) (core.Answer, error) {
	name := "helm-operation-" + tree.Random(5)
	operation, pod := operations.At(app.Namespace, name).In(app.Cluster), kinds.Pods.At("cattle-system", name).In(app.Cluster)
	c.Ensure(pod, tree.OwnedBy(c.Ensure(operation, object{"status": object{
		"action": action, "command": command, "namespace": app.Namespace, "releaseName": app.Name,
		"podName": name, "podNamespace": pod.Namespace, "token": c.Issue(), "observedGeneration": 0,
		"projectId": c.Body["projectId"],
	}}), object{"status": object{"phase": "Running"}}))
	var run func()
	run = func() {
		if c.Held(app.Name) {
			c.Park(run)
			return
		}
		finishOperation(c.Server, operation, pod, work())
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

func finishOperation(s *core.Server, operation, pod kinds.Ref, err error) {
	phase, exitCode, log := "Succeeded", 0, "SUCCESS"
	if err != nil {
		phase, exitCode, log = "Failed", 123, "Error: "+err.Error()
	}
	s.Edit(pod, func(o object) {
		tree.Annotate(o, podLogKey, strings.Join(tree.Texts(s.Get(operation), "status.command"), " ")+"\n"+log+"\n")
		o["status"] = object{"phase": phase, "containerStatuses": []object{
			{"name": "helm", "state": object{"terminated": object{"exitCode": exitCode}}},
		}}
	})
	s.Edit(operation, func(o object) {
		tree.MergePatch(tree.Branch(o, "status"), object{"podCreated": true, "observedGeneration": tree.Get(o, "metadata.generation")})
		s.SetCondition(o, "Reconciling", "False", "")
		if s.SetCondition(o, "Stalled", "False", ""); err != nil {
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
