package harness

import (
	"encoding/json"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/pulumi/pulumi/sdk/v3/go/common/apitype"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/stretchr/testify/require"
)

// Plan is what a preview intends.
type Plan struct {
	Steps []struct {
		Op          string
		URN         resource.URN
		DiffReasons []string
		NewState    apitype.ResourceV3
	}
}

// Preview runs `pulumi preview`.
func (s *Stack) Preview(flags ...string) Plan {
	s.t.Helper()
	var plan Plan
	s.decode(&plan, append([]string{"preview", "--json"}, flags...)...)
	return plan
}

// Changes lists the steps that change a Rancher resource, such as "create shop" or "update shop: labels".
func (p Plan) Changes() []string {
	var changes []string
	for _, step := range p.Steps {
		if !isRancher(step.URN) || step.Op == "same" || step.Op == "refresh" || step.Op == "read" {
			continue
		}
		change := step.Op + " " + step.URN.Name()
		if len(step.DiffReasons) > 0 {
			change += ": " + strings.Join(step.DiffReasons, ", ")
		}
		changes = append(changes, change)
	}
	return changes
}

// Inputs returns the planned inputs of the resource with that name.
func (p Plan) Inputs(name string) map[string]any {
	for _, step := range p.Steps {
		if step.URN.Name() == name {
			return step.NewState.Inputs
		}
	}
	return nil
}

// Outputs returns the stack's outputs, with secrets revealed.
func (s *Stack) Outputs() map[string]any {
	s.t.Helper()
	var outputs map[string]any
	s.decode(&outputs, "stack", "output", "--json", "--show-secrets")
	return outputs
}

// Resources returns the Rancher resources in state, by their names in the program. Secrets stay encrypted.
func (s *Stack) Resources() map[string]apitype.ResourceV3 {
	s.t.Helper()
	var export apitype.UntypedDeployment
	s.decode(&export, "stack", "export")
	var deployment apitype.DeploymentV3
	require.NoError(s.t, json.Unmarshal(export.Deployment, &deployment))
	resources := map[string]apitype.ResourceV3{}
	for _, r := range deployment.Resources {
		if isRancher(r.URN) {
			resources[r.URN.Name()] = r
		}
	}
	return resources
}

// Stored returns the text of every file in the backend: state, its backups and its history.
func (s *Stack) Stored() string {
	s.t.Helper()
	var text strings.Builder
	require.NoError(s.t, filepath.WalkDir(s.backend, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			text.WriteString(ReadFile(s.t, path))
		}
		return err
	}))
	return text.String()
}

func isRancher(urn resource.URN) bool {
	return urn.Type().Package() == "rancher2"
}
