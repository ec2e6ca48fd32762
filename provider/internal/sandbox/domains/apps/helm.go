package apps

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/domains/projects"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

const (
	// podLogKey is where the sandbox keeps a pod's log.
	podLogKey   = "sandbox.cattle.io/log"
	repoNameKey = "catalog.cattle.io/cluster-repo-name"
)

// installCharts starts the operation behind the install and upgrade actions.
func installCharts(c *core.Call, repo kinds.Ref, action string) (core.Answer, error) {
	namespace, wanted := cmp.Or(tree.Str(c.Body, "namespace"), "default"), tree.Children(c.Body, "charts")
	if len(wanted) == 0 {
		return core.Answer{}, core.Refuse(500, "ServerError", "no charts were given")
	}
	var command []string
	for _, ch := range wanted {
		info, err := chartInfo(tree.Str(ch, "chartName"), tree.Str(ch, "version"))
		if err != nil {
			return core.Answer{}, err
		}
		ch["info"], ch["releaseName"] = info, cmp.Or(tree.Str(ch, "releaseName"), tree.Str(ch, "chartName"))
		command = append(command, "helm", action, "--namespace="+namespace, "--version="+tree.Str(info, "chart.version"), tree.Str(ch, "releaseName"))
	}
	home := projects.ActiveNamespace(namespace)
	if project := tree.Str(c.Body, "projectId"); project != "" {
		tree.Annotate(home, core.ProjectKey, strings.Replace(project, "/", ":", 1))
	}
	c.Ensure(kinds.Namespaces.Named(namespace).In(repo.Cluster), home)
	last := apps.At(namespace, tree.Str(wanted[len(wanted)-1], "releaseName")).In(repo.Cluster)
	return operate(c, last, action, command, func() error {
		for _, ch := range wanted {
			r := apps.At(namespace, tree.Str(ch, "releaseName")).In(repo.Cluster)
			if err := deploy(c.Server, r, repo.Name, ch, action == "install" && len(wanted) == 1, action == "install" || tree.Flag(c.Body, "install")); err != nil {
				return err
			}
		}
		return nil
	})
}

// deploy does what one helm install or upgrade does. A failed release is recorded, as Helm records it.
func deploy(s *core.Server, r kinds.Ref, repo string, ch object, mustBeNew, mayBeNew bool) error {
	old := s.Get(r)
	switch {
	case old != nil && mustBeNew:
		return errors.New("INSTALLATION FAILED: cannot re-use a name that is still in use")
	case old == nil && !mayBeNew:
		return fmt.Errorf("UPGRADE FAILED: %q has no deployed releases", r.Name)
	}
	revision, state, failure := tree.Num(old, "spec.version")+1, "deployed", helmFailures(s)[r.Name]
	if failure != "" {
		state = "failed"
	}
	metadata := tree.Clone(tree.Child(ch, "info.chart"))
	tree.MergePatch(tree.Branch(metadata, "annotations"), tree.Child(ch, "annotations"))
	release := object{
		"name": r.Name, "namespace": r.Namespace, "version": revision, "config": tree.Child(ch, "values"),
		"chart": object{"metadata": metadata, "values": tree.Get(ch, "info.values")},
		"info":  object{"status": state, "description": cmp.Or(failure, "Install complete")},
	}
	secret := storeRelease(s, r, release, repo)
	s.Ensure(r, object{})
	s.Edit(r, func(app object) {
		tree.SetLabel(app, repoNameKey, repo)
		tree.Set(app, "metadata.ownerReferences", []object{tree.OwnerReference(secret)})
		app["spec"] = object{
			"name": r.Name, "namespace": r.Namespace, "version": revision, "helmVersion": 3,
			"chart": object{"metadata": metadata}, "info": release["info"],
		}
	})
	s.Edit(r, func(app object) {
		app["status"] = object{"summary": object{"state": state}, "observedGeneration": tree.Get(app, "metadata.generation")}
	})
	if failure != "" {
		return errors.New(failure)
	}
	return nil
}

// storeRelease writes Helm's secret for a revision: JSON, gzipped, then base64 twice.
func storeRelease(s *core.Server, r kinds.Ref, release object, repo string) object {
	all := kinds.Secrets.At(r.Namespace, "").In(r.Cluster)
	for _, older := range s.Where(all, releaseSecrets(r.Name)) {
		s.Edit(all.Of(older), func(o object) { tree.SetLabel(o, "status", "superseded") })
	}
	all.Name = fmt.Sprintf("sh.helm.release.v1.%s.v%d", r.Name, release["version"])
	return s.Ensure(all, object{
		"type": "helm.sh/release.v1", "data": object{"release": tree.Encode(tree.Encode(string(core.Compress([]byte(tree.ToJSON(release))))))},
		"metadata": object{"labels": object{
			"owner": "helm", "name": r.Name, "status": tree.Get(release, "info.status"),
			"version": fmt.Sprint(release["version"]), repoNameKey: repo,
		}},
	})
}

func releaseSecrets(release string) func(object) bool {
	return func(o object) bool { return tree.Label(o, "owner") == "helm" && tree.Label(o, "name") == release }
}

func appAction(c *core.Call, r kinds.Ref, _ object, name string) (core.Answer, error) {
	if name != "uninstall" {
		return core.Answer{}, core.InvalidAction(name)
	}
	return operate(c, r, "uninstall", []string{"helm", "uninstall", "--namespace=" + r.Namespace, r.Name}, func() error {
		if failure := helmFailures(c.Server)[r.Name]; failure != "" {
			return errors.New(failure)
		}
		c.EraseWhere(kinds.Secrets.At(r.Namespace, "").In(r.Cluster), releaseSecrets(r.Name))
		c.Erase(r)
		return nil
	})
}
