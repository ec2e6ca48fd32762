// Package helmcli turns Rancher's chart actions into Helm's command lines, as Rancher's
// pkg/catalogv2/helmop/operation.go does, and reads and packs the charts that they name.
package helmcli

import (
	"cmp"
	"fmt"
	"time"
)

// RepoLabel names, on Helm's record of a release and on its App, the repository that the chart came from.
const RepoLabel = "catalog.cattle.io/cluster-repo-name"

// Action is the body of an install, an upgrade or an uninstall: pkg/api/steve/catalog/types/rest.go.
// Each of the three ignores the fields of the others.
type Action struct {
	Timeout              *Duration
	NoHooks              bool
	OperationTolerations []Toleration

	Namespace, ProjectID                                 string
	Charts                                               []ChartAction
	Wait, DisableOpenAPIValidation, SkipSchemaValidation bool
	ServerSide                                           *bool

	Force, TakeOwnership, CleanupOnFail bool
	HistoryMax                          int

	DryRun, KeepHistory bool
	Description         string
}

// Toleration is one of Helm's pod.
type Toleration struct{ Key, Operator, Value, Effect string }

// Duration is written as Go writes one, such as "90s".
type Duration time.Duration

// UnmarshalText implements [encoding.TextUnmarshaler].
func (d *Duration) UnmarshalText(text []byte) error {
	parsed, err := time.ParseDuration(string(text))
	*d = Duration(parsed)
	return err
}

// ChartAction is one chart of an install or an upgrade.
type ChartAction struct {
	ChartName, Version, ReleaseName, Description string
	Force, ResetValues                           bool
	Values                                       map[string]any
	Annotations                                  map[string]string
}

type flags = map[string]any

func (a Action) commonFlags(namespace string) flags {
	f := flags{"namespace": namespace, "no-hooks": a.NoHooks}
	if a.Timeout != nil {
		f["timeout"] = time.Duration(*a.Timeout)
	}
	return f
}

// Uninstall is the command of that action.
func (a Action) Uninstall(namespace, release string) Command {
	f := a.commonFlags(namespace)
	f["dry-run"], f["keep-history"], f["description"] = a.DryRun, a.KeepHistory, a.Description
	return Command{Operation: "uninstall", Flags: f, Release: release}
}

// Deploy returns a command for each chart of the action "install" or "upgrade", for Helm 3 or 4.
func (a Action) Deploy(action string, helm int, repo string, charts Charts) (commands []Command, err error) {
	for _, wanted := range a.Charts {
		chart, err := charts.Find(wanted.ChartName, wanted.Version)
		if err != nil {
			return nil, err
		}
		f := a.deployFlags(action, helm, wanted)
		f["labels"] = RepoLabel + "=" + repo
		operation := "upgrade"
		if action == "install" && len(a.Charts) == 1 {
			operation, f["generate-name"] = "install", wanted.ReleaseName == ""
		} else {
			f["install"] = true
		}
		commands = append(commands, Command{operation, f, wanted.ReleaseName, chart.annotated(wanted.Annotations), wanted.Values})
	}
	return commands, nil
}

func (a Action) deployFlags(action string, helm int, chart ChartAction) flags {
	f, force := a.commonFlags(a.Namespace), "force"
	f["version"], f["description"], f["wait"], f["disable-openapi-validation"] = chart.Version, chart.Description, a.Wait, a.DisableOpenAPIValidation
	if helm >= 4 {
		force, f["skip-schema-validation"] = "force-replace", a.SkipSchemaValidation
		if a.ServerSide != nil {
			f["server-side"] = fmt.Sprint(*a.ServerSide)
		}
	}
	if action == "upgrade" {
		f[force], f["reset-values"], f["cleanup-on-fail"] = a.Force || chart.Force, chart.ResetValues, a.CleanupOnFail
		f["take-ownership"], f["history-max"] = a.TakeOwnership, cmp.Or(a.HistoryMax, 5)
		if a.TakeOwnership && helm >= 4 {
			f["force-conflicts"], f["server-side"] = true, true
		}
	}
	return f
}
