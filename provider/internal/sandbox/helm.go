package sandbox

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
)

const (
	// podLogKey is where the sandbox keeps a pod's log.
	podLogKey   = "sandbox.cattle.io/log"
	repoNameKey = "catalog.cattle.io/cluster-repo-name"
)

// installCharts starts the operation behind the install and upgrade actions.
func (c *call) installCharts(repo ref, action string) (reply, error) {
	namespace, wanted := cmp.Or(str(c.body, "namespace"), "default"), children(c.body, "charts")
	if len(wanted) == 0 {
		return reply{}, refuse(500, "ServerError", "no charts were given")
	}
	var command []string
	for _, ch := range wanted {
		info, err := chartInfo(str(ch, "chartName"), str(ch, "version"))
		if err != nil {
			return reply{}, err
		}
		ch["info"], ch["releaseName"] = info, cmp.Or(str(ch, "releaseName"), str(ch, "chartName"))
		command = append(command, "helm", action, "--namespace="+namespace, "--version="+str(info, "chart.version"), str(ch, "releaseName"))
	}
	home := activeNamespace(namespace)
	if project := str(c.body, "projectId"); project != "" {
		annotate(home, projectKey, strings.Replace(project, "/", ":", 1))
	}
	c.ensure(namespaces.named(namespace).in(repo.cluster), home)
	last := apps.at(namespace, str(wanted[len(wanted)-1], "releaseName")).in(repo.cluster)
	return c.operate(last, action, command, func() error {
		for _, ch := range wanted {
			r := apps.at(namespace, str(ch, "releaseName")).in(repo.cluster)
			if err := c.deploy(r, repo.name, ch, action == "install" && len(wanted) == 1, action == "install" || flag(c.body, "install")); err != nil {
				return err
			}
		}
		return nil
	})
}

// deploy does what one helm install or upgrade does. A failed release is recorded, as Helm records it.
func (s *Server) deploy(r ref, repo string, ch object, mustBeNew, mayBeNew bool) error {
	old := s.get(r)
	switch {
	case old != nil && mustBeNew:
		return errors.New("INSTALLATION FAILED: cannot re-use a name that is still in use")
	case old == nil && !mayBeNew:
		return fmt.Errorf("UPGRADE FAILED: %q has no deployed releases", r.name)
	}
	revision, state, failure := num(old, "spec.version")+1, "deployed", s.plans.releases[r.name]
	if failure != "" {
		state = "failed"
	}
	metadata := clone(child(ch, "info.chart"))
	mergePatch(branch(metadata, "annotations"), child(ch, "annotations"))
	release := object{
		"name": r.name, "namespace": r.namespace, "version": revision, "config": child(ch, "values"),
		"chart": object{"metadata": metadata, "values": get(ch, "info.values")},
		"info":  object{"status": state, "description": cmp.Or(failure, "Install complete")},
	}
	secret := s.storeRelease(r, release, repo)
	s.ensure(r, object{})
	s.edit(r, func(app object) {
		setLabel(app, repoNameKey, repo)
		set(app, "metadata.ownerReferences", []object{ownerReference(secret)})
		app["spec"] = object{
			"name": r.name, "namespace": r.namespace, "version": revision, "helmVersion": 3,
			"chart": object{"metadata": metadata}, "info": release["info"],
		}
	})
	s.edit(r, func(app object) {
		app["status"] = object{"summary": object{"state": state}, "observedGeneration": get(app, "metadata.generation")}
	})
	if failure != "" {
		return errors.New(failure)
	}
	return nil
}

// storeRelease writes Helm's secret for a revision: JSON, gzipped, then base64 twice.
func (s *Server) storeRelease(r ref, release object, repo string) object {
	all := secrets.at(r.namespace, "").in(r.cluster)
	for _, older := range s.where(all, releaseSecrets(r.name)) {
		s.edit(all.of(older), func(o object) { setLabel(o, "status", "superseded") })
	}
	all.name = fmt.Sprintf("sh.helm.release.v1.%s.v%d", r.name, release["version"])
	return s.ensure(all, object{
		"type": "helm.sh/release.v1", "data": object{"release": encode(encode(string(compress([]byte(toJSON(release))))))},
		"metadata": object{"labels": object{
			"owner": "helm", "name": r.name, "status": get(release, "info.status"),
			"version": fmt.Sprint(release["version"]), repoNameKey: repo,
		}},
	})
}

func releaseSecrets(release string) func(object) bool {
	return func(o object) bool { return label(o, "owner") == "helm" && label(o, "name") == release }
}

func (c *call) uninstall(r ref) (reply, error) {
	return c.operate(r, "uninstall", []string{"helm", "uninstall", "--namespace=" + r.namespace, r.name}, func() error {
		if failure := c.plans.releases[r.name]; failure != "" {
			return errors.New(failure)
		}
		c.eraseWhere(secrets.at(r.namespace, "").in(r.cluster), releaseSecrets(r.name))
		c.erase(r)
		return nil
	})
}

// operate stores an Operation and its pod, and runs Helm's work after the settle time.
func (c *call) operate(app ref, action string, command []string, work func() error) (reply, error) {
	name := "helm-operation-" + random(5)
	operation, pod := operations.at(app.namespace, name).in(app.cluster), pods.at("cattle-system", name).in(app.cluster)
	c.ensure(pod, ownedBy(c.ensure(operation, object{"status": object{
		"action": action, "command": command, "namespace": app.namespace, "releaseName": app.name,
		"podName": name, "podNamespace": pod.namespace, "token": c.issue(), "observedGeneration": 0,
		"projectId": c.body["projectId"],
	}}), object{"status": object{"phase": "Running"}}))
	var run func()
	run = func() {
		if c.plans.finalizers[app.name] {
			c.plans.park(run)
			return
		}
		c.finishOperation(operation, pod, work())
	}
	c.later(run)
	return created(object{"type": "chartActionOutput", "operationName": name, "operationNamespace": app.namespace})
}

func (s *Server) finishOperation(operation, pod ref, err error) {
	phase, exitCode, log := "Succeeded", 0, "SUCCESS"
	if err != nil {
		phase, exitCode, log = "Failed", 123, "Error: "+err.Error()
	}
	s.edit(pod, func(o object) {
		annotate(o, podLogKey, strings.Join(texts(s.get(operation), "status.command"), " ")+"\n"+log+"\n")
		o["status"] = object{"phase": phase, "containerStatuses": []object{
			{"name": "helm", "state": object{"terminated": object{"exitCode": exitCode}}},
		}}
	})
	s.edit(operation, func(o object) {
		mergePatch(branch(o, "status"), object{"podCreated": true, "observedGeneration": get(o, "metadata.generation")})
		s.setCondition(o, "Reconciling", "False", "")
		if s.setCondition(o, "Stalled", "False", ""); err != nil {
			s.setCondition(o, "Stalled", "True", fmt.Sprintf(" exit code: %d", exitCode))
		}
	})
}
