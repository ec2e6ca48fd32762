package apps

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/domains/projects"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/helmcli"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// The actions follow Rancher's pkg/catalogv2/helmop/operation.go.

// helmMajor is the Helm that this release of Rancher runs.
func helmMajor(s *core.Server) int {
	if s.Since(15) {
		return 4
	}
	return 3
}

func readAction(c *core.Call) (action helmcli.Action, err error) {
	if err := json.Unmarshal([]byte(tree.ToJSON(c.Body)), &action); err != nil {
		return action, core.Refuse(500, "ServerError", "%v", err)
	}
	return action, nil
}

// installCharts starts the operation behind the install and upgrade actions.
func installCharts(c *core.Call, repo kinds.Ref, name string) (core.Answer, error) {
	action, err := readAction(c)
	if err != nil {
		return core.Answer{}, err
	}
	commands, err := action.Deploy(name, helmMajor(c.Server), repo.Name, chartsOf(c.Server, repo.Cluster))
	switch {
	case err != nil:
		return core.Answer{}, core.Refuse(500, "ServerError", "%v", err)
	case len(commands) == 0:
		return core.Answer{}, core.Refuse(500, "ServerError", "no charts were given")
	}
	namespace := cmp.Or(action.Namespace, "default")
	home := projects.ActiveNamespace(namespace)
	if action.ProjectID != "" && name == "install" {
		tree.Annotate(home, core.ProjectKey, strings.ReplaceAll(action.ProjectID, "/", ":"))
	}
	c.Ensure(kinds.Namespaces.Named(namespace).In(repo.Cluster), home)
	return operate(c, apps.At(namespace, commands[len(commands)-1].Release).In(repo.Cluster), name, commands, action.OperationTolerations)
}

func appAction(c *core.Call, r kinds.Ref, _ object, name string) (core.Answer, error) {
	if name != "uninstall" {
		return core.Answer{}, core.InvalidAction(name)
	}
	action, err := readAction(c)
	if err != nil {
		return core.Answer{}, err
	}
	return operate(c, r, name, []helmcli.Command{action.Uninstall(r.Namespace, r.Name)}, action.OperationTolerations)
}
