package schema

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
)

// projectHeader matches the lines of a Pulumi.yaml that only name the project.
var projectHeader = regexp.MustCompile(`(?m)^(name|description|runtime): .*\n`)

// readExamples returns the section that shows each resource or function, by its name. It is in YAML alone, since
// each run of a YAML program parses the whole schema, and an SDK's comments have the example in its own language.
func readExamples(root string) (map[string]string, error) {
	folder := filepath.Join(root, "examples", "reference")
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	sections := map[string]string{}
	for _, entry := range entries {
		if !entry.IsDir() {
			continue
		}
		file := filepath.Join(folder, entry.Name(), "Pulumi.yaml")
		source, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		var project struct{ Description string }
		if err := yaml.Unmarshal(source, &project); err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		program := strings.TrimSpace(projectHeader.ReplaceAllString(string(source), ""))
		sections[entry.Name()] = fmt.Sprintf("\n\n## Example\n\n%s.\n\n```yaml\n%s\n```", project.Description, program)
	}
	return sections, nil
}
