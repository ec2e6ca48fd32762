package apps

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"os"
	"os/exec"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/helmcli"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// RealHelm carries out the chart actions of a real cluster.
type RealHelm struct {
	// Run runs Helm 3 or 4 in a folder, as that user or else as the administrator, and returns what it printed.
	Run func(ctx context.Context, major int, user, dir string, args []string) (string, error)
	// Charts are what every repository of the cluster offers.
	Charts helmcli.Charts
}

var realHelm = core.State[RealHelm]()

// UseRealHelm gives Helm to a cluster that passes through. Its releases show as Apps, whoever makes them.
func UseRealHelm(s *core.Server, cluster string, helm RealHelm) {
	*realHelm(s) = helm
	s.Real(cluster).Follow("/api/v1/secrets?watch=true&labelSelector=owner%3Dhelm", func(secret object) {
		if s.Get(kinds.Namespaces.Named(tree.NamespaceOf(secret)).In(cluster)) != nil {
			followRecord(s, apps.At(tree.NamespaceOf(secret), tree.Label(secret, "name")).In(cluster), revisionOf(secret))
		}
	})
}

// followRecord acts on a change to one revision's record as [recordChanged] does, and as the garbage collector.
func followRecord(s *core.Server, r kinds.Ref, revision int) {
	switch secrets := realHistory(s, r); {
	case len(secrets) == 0 || revision == revisionOf(secrets[len(secrets)-1]):
		showRelease(s, r, secrets)
	case tree.Num(s.Get(r), "spec.version") > int64(revisionOf(secrets[len(secrets)-1])):
		s.Erase(r)
	}
}

func realHistory(s *core.Server, r kinds.Ref) []object {
	query := url.Values{"labelSelector": {"owner=helm,name=" + r.Name}}
	secrets := tree.Children(s.Real(r.Cluster).Do(http.MethodGet, "/api/v1/namespaces/"+r.Namespace+"/secrets?"+query.Encode(), ""), "items")
	for _, secret := range secrets {
		secret["apiVersion"], secret["kind"] = "v1", "Secret" // A list leaves them out.
	}
	return oldestFirst(secrets)
}

// startRealHelm runs the commands until one fails, as the caller. Helm is killed when its pod's life ends.
func startRealHelm(life context.Context, c *core.Call, app kinds.Ref, commands []helmcli.Command, finish func(log string, ok bool)) {
	helm, major, user := *realHelm(c.Server), helmMajor(c.Server), c.RealUser()
	c.Real(app.Cluster).Background(func(ctx context.Context) func() {
		ctx, kill := context.WithCancel(ctx)
		defer kill()
		context.AfterFunc(life, kill)
		log, err := helm.runAll(ctx, major, user, commands)
		if _, ran := errors.AsType[*exec.ExitError](err); err != nil && !ran {
			log += "Error: " + err.Error() + "\n"
		}
		return func() {
			// The watch may lag, and a test that has settled expects to see the releases.
			for _, command := range commands {
				app.Name = command.Release
				showRelease(c.Server, app, realHistory(c.Server, app))
			}
			finish(log, err == nil)
		}
	})
}

func (h RealHelm) runAll(ctx context.Context, major int, user string, commands []helmcli.Command) (log string, err error) {
	dir, err := os.MkdirTemp("", "rancher2-helm-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	for _, command := range commands {
		if err := command.WriteFiles(dir); err != nil {
			return log, err
		}
		printed, err := h.Run(ctx, major, user, dir, command.Args())
		if log += commandLine(command) + "\n" + printed; err != nil {
			return log, err
		}
	}
	return log, nil
}
