package inventory

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
)

const (
	terraformPrefix       = "rancher2_"
	terraformStateVersion = 4
)

// terraformState is what an import needs of a state file.
type terraformState struct {
	Version   int `json:"version"`
	Resources []struct {
		Module    string `json:"module"`
		Mode      string `json:"mode"`
		Type      string `json:"type"`
		Name      string `json:"name"`
		Instances []struct {
			Key        json.RawMessage `json:"index_key"`
			Deposed    string          `json:"deposed"`
			Attributes map[string]any  `json:"attributes"`
		} `json:"instances"`
	} `json:"resources"`
}

// instance is one object that the Terraform provider manages.
type instance struct {
	// address is Terraform's, such as `module.team["a"].rancher2_project.main[0]`.
	address, terraformType string
	// name is the address without its keywords and type: `team-a-main-0`.
	name       string
	deposed    bool
	attributes map[string]any
}

var (
	moduleStep         = regexp.MustCompile(`module\.([^.\[]+)(\[(?:"(?:[^"\\]|\\.)*"|\d+)\])?`)
	notInTerraformName = regexp.MustCompile(`[^\pL\pN_-]+`)
)

// readTerraformState returns the provider's instances. Its errors quote nothing, since a state holds credentials.
func readTerraformState(text string) (instances []instance, err error) {
	var state terraformState
	err = json.Unmarshal([]byte(strings.TrimPrefix(text, "\ufeff")), &state)
	var syntax *json.SyntaxError
	var mistyped *json.UnmarshalTypeError
	const advice = "give the text that `terraform state pull` prints"
	switch {
	case strings.TrimSpace(text) == "":
		return nil, errors.New("is empty: " + advice)
	case errors.As(err, &syntax):
		return nil, fmt.Errorf("is not JSON, or is cut short, at byte %d: %s", syntax.Offset, advice)
	case errors.As(err, &mistyped) && mistyped.Field != "":
		return nil, fmt.Errorf("is not a state file, since its `%s` has the wrong type: %s", mistyped.Field, advice)
	case err != nil || state.Version == 0:
		return nil, errors.New("is not a state file, since it has no `version`: " + advice)
	case state.Version != terraformStateVersion:
		return nil, fmt.Errorf("is not in format version %d, which Terraform has written since 0.12", terraformStateVersion)
	}
	for _, r := range state.Resources {
		if r.Mode != "managed" || !strings.HasPrefix(r.Type, terraformPrefix) {
			continue
		}
		for _, i := range r.Instances {
			local := r.Name
			if i.Key != nil {
				local += "[" + string(i.Key) + "]"
			}
			name := moduleStep.ReplaceAllString(r.Module, "$1$2") + "." + local
			instances = append(instances, instance{
				address: strings.TrimPrefix(r.Module+"."+r.Type+"."+local, "."), terraformType: r.Type,
				name:    strings.Trim(notInTerraformName.ReplaceAllString(name, "-"), "-"),
				deposed: i.Deposed != "", attributes: i.Attributes,
			})
		}
	}
	return instances, nil
}

func (i instance) text(attribute string) string {
	text, _ := i.attributes[attribute].(string)
	return text
}

// importID adds to Terraform's ID what that leaves out.
func (i instance) importID(kind string) string {
	id := i.text("id")
	switch kind {
	case "Namespace":
		return i.text("project_id") + "." + id
	case "Secret", "Registry", "Certificate":
		return strings.TrimPrefix(i.text("namespace_id")+"."+i.text("project_id")+"."+id, ".")
	case machineConfig:
		if workspace, name, _ := strings.Cut(id, "/"); i.text("kind") != "" {
			return workspace + "/" + i.text("kind") + "/" + name
		}
	}
	return id
}
