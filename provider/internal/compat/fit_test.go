package compat

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest/cases"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
	"github.com/pulumi/pulumi-rancher2/tests/recorded"
	"github.com/pulumi/pulumi-rancher2/tests/tally"
)

// unrecorded matches the writes whose schemas the reference material lacks.
var unrecorded = regexp.MustCompile(strings.Join([]string{
	`^/k8s/clusters/[^/]+/(api/v1|apis/(storage|apiextensions)\.k8s\.io)/`, // Kubernetes' own kinds
	`^/v[13]-public/`,
	`/apis/cluster\.x-k8s\.io/`,
	`/apis/(resources\.cattle\.io/|fleet\.cattle\.io/v1alpha1/namespaces/[^/]+/(helmops|clusters)\b)`,
	`/v1/(catalog\.cattle\.io\.|harvester/)`, // actions of Steve and Harvester
	`/management\.cattle\.io/v3/(features|globalrolebindings|authconfigs|namespaces/[^/]+/(cluster|project)roletemplatebindings)`,
	`^/v3/(googleOauth|shibboleth)Configs/`,
	`/(harvester|linode|nutanix|exoscale)configs`,
}, "|"))

// unrecordedFields exist only while their driver is active, which it was not on the recorded server.
var unrecordedFields = []string{"okeEngineConfig", "harvestercredentialConfig", "linodecredentialConfig", "nutanixcredentialConfig"}

func TestEveryWriteFitsTheServersSchemas(t *testing.T) {
	server := readServer(t)
	ran := tally.AtLeast(t, len(resources.Catalog().Resources), "cases")
	checked := tally.AtLeast(t, 170, "writes")
	for _, c := range cases.All() {
		ran.Run(t, c.Name(), func(t *testing.T) {
			t.Parallel()
			eachUp(t, c, func(_ *providertest.Resource, requests []sandbox.Request) {
				for _, request := range requests {
					if request.Body != "" && !unrecorded.MatchString(request.Path) {
						checked.Add(1)
						assert.Empty(t, server.misfits(t, request), "%s %s %s", request.Method, request.Path, request.Body)
					}
				}
			})
		})
	}
}

func TestEachKindOfMisfitIsFound(t *testing.T) {
	server := readServer(t)
	const clusters = "/k8s/clusters/local/apis/provisioning.cattle.io/v1/namespaces/fleet-default/clusters"
	for _, c := range []struct{ path, body, want string }{
		{"/v3/projects", `{"clusterId": "local", "name": "a", "summary": "b"}`, ".summary is unknown"},
		{"/v3/projects", `{"clusterId": "local"}`, ".name is required"},
		{"/v3/projects", `{"clusterId": "local", "name": "a", "backingNamespace": "b"}`, ".backingNamespace cannot be set"},
		{"/v3/clusters", `{"eksConfig": {"nodeGroups": [{"nodegroupName": "a", "gpu": "yes"}]}}`, ".eksConfig.nodeGroups[].gpu must be of type boolean"},
		{"/v3/roletemplates", `{"name": "a", "context": "global"}`, ".context must be one of [project cluster]"},
		{clusters, `{"spec": {"rkeConfig": {"etcd": {"snapshotRetension": 1}}}}`, ".spec.rkeConfig.etcd.snapshotRetension is unknown"},
	} {
		assert.Equal(t, []string{c.want}, server.misfits(t, sandbox.Request{Method: http.MethodPost, Path: c.path, Body: c.body}))
	}
}

// server holds a real Rancher's schemas: Norman's by ID, and its CRDs' by "<plural>.<group>".
type server struct {
	norman map[string]normanType
	crds   map[string]*jsonSchema
}

func readServer(t *testing.T) server {
	s := server{map[string]normanType{}, map[string]*jsonSchema{}}
	for _, scope := range []string{"project", "cluster", "management"} {
		for id, described := range recorded.ReadDefinition[map[string]normanType](t, "rancher", "norman-schemas", scope+".json") {
			s.norman[id] = described
		}
	}
	type version struct{ OpenAPIV3Schema *jsonSchema }
	files, err := os.ReadDir(recorded.DefinitionsPath(t, "rancher", "crds"))
	require.NoError(t, err)
	for _, file := range files {
		s.crds[strings.TrimSuffix(file.Name(), ".json")] = recorded.ReadDefinition[version](t, "rancher", "crds", file.Name()).OpenAPIV3Schema
	}
	type crd struct {
		Metadata struct{ Name string }
		Spec     struct{ Versions []struct{ Schema version } }
	}
	for _, item := range recorded.ReadDefinition[struct{ Items []crd }](t, "lab", "crds", "fleet.cattle.io.json").Items {
		s.crds[item.Metadata.Name] = item.Spec.Versions[0].Schema.OpenAPIV3Schema
	}
	return s
}

var (
	normanPath = regexp.MustCompile(`^/v3/(?:(?:cluster|project)s?/[^/]+/)?(\w+)(?:/[^/]+)?$`)
	kubePath   = regexp.MustCompile(`^/k8s/clusters/[^/]+/apis/([^/]+)/[^/]+/(?:namespaces/[^/]+/)?([^/]+)`)
)

func (s server) misfits(t *testing.T, request sandbox.Request) []string {
	var body map[string]any
	require.NoError(t, json.Unmarshal([]byte(request.Body), &body))
	address, err := url.Parse(request.Path)
	require.NoError(t, err)
	for _, field := range unrecordedFields {
		delete(body, field)
	}
	if block, _ := body["amazonec2credentialConfig"].(map[string]any); request.Method == http.MethodPut {
		delete(block, "sessionToken") // An update repeats what the server shows. The token itself goes to the credential's Secret.
	}
	if body["ldapConfig"] != nil {
		delete(body, "enabled") // Rancher's handler reads it, though the schema of the action leaves it out.
	}

	var described *jsonSchema
	creating := request.Method == http.MethodPost
	if match := normanPath.FindStringSubmatch(address.Path); match != nil {
		described = s.normanRequest(match[1], address.Query().Get("action"), creating)
	} else if match := kubePath.FindStringSubmatch(address.Path); match != nil {
		for _, key := range shape.Envelope {
			delete(body, key)
		}
		if len(body) == 0 {
			return nil // every kind has metadata
		}
		described = s.crds[match[2]+"."+match[1]]
	}
	if described == nil {
		return []string{"the server has no schema for this request"}
	}
	return described.misfits("", body, creating)
}

// jsonSchema is the part of OpenAPI that says what a server stores.
type jsonSchema struct {
	Type                 string
	Properties           map[string]*jsonSchema
	AdditionalProperties *jsonSchema
	Items                *jsonSchema
	Required             []string
	Enum                 []any
	Default              any
	KeepsUnknown         bool `json:"x-kubernetes-preserve-unknown-fields"`

	// readOnly is about one request, and serversOwn about all.
	readOnly, serversOwn bool
}

// misfits lists what the server would drop or refuse. A patch is partial, but the elements of its lists are whole.
func (s *jsonSchema) misfits(path string, value any, whole bool) (found []string) {
	kind := map[string]string{"string": "string", "bool": "boolean", "float64": "integer", "[]interface {}": "array"}[fmt.Sprintf("%T", value)]
	switch {
	case value == nil || s.Type == "":
		return nil
	case s.readOnly:
		return []string{path + " cannot be set"}
	case cmp.Or(kind, "object") != s.Type:
		return []string{path + " must be of type " + s.Type}
	case len(s.Enum) > 0 && value != "" && !slices.Contains(s.Enum, value):
		return []string{fmt.Sprint(path, " must be one of ", s.Enum)}
	}
	list, _ := value.([]any)
	for _, item := range list {
		found = append(found, s.Items.misfits(path+"[]", item, true)...)
	}
	object, _ := value.(map[string]any)
	for key, child := range object {
		if described := cmp.Or(s.Properties[key], s.AdditionalProperties); described != nil {
			found = append(found, described.misfits(path+"."+key, child, whole)...)
		} else if !s.KeepsUnknown {
			found = append(found, path+"."+key+" is unknown")
		}
	}
	for _, key := range s.Required {
		if whole && object[key] == nil && s.Properties[key].Default == nil {
			found = append(found, path+"."+key+" is required")
		}
	}
	return found
}
