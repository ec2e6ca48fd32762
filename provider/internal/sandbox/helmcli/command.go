package helmcli

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// Command is one run of Helm.
type Command struct {
	// Operation is "install", "upgrade" or "uninstall".
	Operation string
	// Flags are by their names without dashes. As in Rancher, one that is false or empty is left out.
	Flags   map[string]any
	Release string
	// Chart has the action's annotations. An uninstall has no chart.
	Chart  Chart
	Values map[string]any
}

func (c Command) chartFile() string { return c.Chart.Name + "-" + c.Chart.Version + ".tgz" }
func (c Command) valuesFile() string {
	return "values-" + c.Chart.Name + "-" + c.Chart.Version + ".yaml"
}

// Args is the command line after "helm". The files that it names are in the working folder.
func (c Command) Args() []string {
	args := []string{c.Operation}
	for name, value := range c.Flags {
		if value != false && value != "" {
			args = append(args, fmt.Sprintf("--%s=%v", name, value))
		}
	}
	if len(c.Values) > 0 {
		args = append(args, "--values="+c.valuesFile())
	}
	slices.Sort(args[1:])
	if c.Release != "" {
		args = append(args, c.Release)
	}
	if c.Chart.Name != "" {
		args = append(args, c.chartFile())
	}
	return args
}

// WriteFiles puts in a folder the files that the command line names.
func (c Command) WriteFiles(dir string) error {
	if c.Chart.Name == "" {
		return nil
	}
	archive, packErr := c.Chart.pack()
	values, valuesErr := json.Marshal(c.Values)
	return errors.Join(packErr, valuesErr,
		os.WriteFile(filepath.Join(dir, c.chartFile()), archive, 0o600), os.WriteFile(filepath.Join(dir, c.valuesFile()), values, 0o600))
}
