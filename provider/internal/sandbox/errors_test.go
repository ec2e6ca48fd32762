package sandbox

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
	"github.com/pulumi/pulumi-rancher2/tests/recorded"
	"github.com/pulumi/pulumi-rancher2/tests/tally"
)

type recordedError struct {
	Request, ContentType string
	Status               int
	Body                 any
}

// errorCases gives the body that provokes each recorded answer, where it needs one.
var errorCases = map[string]string{
	"kubernetes alreadyExists": `{"metadata":{"name":"kubernetes"}}`,
	"kubernetes staleVersion":  `{"metadata":{"name":"kubernetes","resourceVersion":"1"}}`,
	"kubernetes validation":    `{"metadata":{"name":"Bad_Name"}}`,
	"kubernetes webhookDenial": spacedProxy,
	"norman alreadyExists":     `{"name":"taken"}`,
	"norman alreadyExistsUser": `{"username":"admin"}`,
	"norman forbidden":         `{"name":"x"}`,
	"norman staleVersion":      `{"resourceVersion":"1"}`,
	"norman validation":        `{"clusterId":"local"}`,
	"norman validationOption":  `{"name":"x","context":"galaxy"}`,
	"norman webhookDenial":     `{"name":"x","inheritedClusterRoles":["none"]}`,
	"steve alreadyExists":      `{"metadata":{"name":"steve","namespace":"default"}}`,
	"steve staleVersion":       `{"metadata":{"name":"steve","resourceVersion":"1"}}`,
	"steve validation":         `{"metadata":{"name":"Bad_Name","namespace":"default"}}`,
	"steve webhookDenial":      spacedProxy,
}

const spacedProxy = `{"kind":"Cluster","metadata":{"name":"x","namespace":"fleet-default"},
	"spec":{"agentEnvVars":[{"name":"NO_PROXY","value":"a, b"}]}}`

// TestRecordedErrors compares status, content type and whole body. Of a success, only some fields were recorded.
func TestRecordedErrors(t *testing.T) {
	answers := tally.AtLeast(t, 50, "recorded answers")
	for api, cases := range recorded.Read[map[string]map[string]recordedError](t, "rancher/errors") {
		for name, want := range cases {
			answers.Run(t, api+"/"+name, func(t *testing.T) {
				c, rename := errorScene(t, name)
				method, path, _ := strings.Cut(rename.Replace(want.Request), " ")
				if strings.HasPrefix(name, "deleteWh") {
					_, err := c.try(method, path, "")
					require.NoError(t, err)
				}
				got, err := c.try(method, path, errorCases[api+" "+name])
				require.NoError(t, err)
				assert.Equal(t, want.Status, got.status)
				assert.Equal(t, want.ContentType, got.contentType)
				switch text, isText := want.Body.(string); {
				case isText:
					assert.Equal(t, rename.Replace(text), got.text)
				case want.Status >= 400:
					assert.JSONEq(t, rename.Replace(tree.ToJSON(want.Body)), got.text)
				default:
					assert.Subset(t, tree.FromJSON(got.text), want.Body)
				}
			})
		}
	}
}

// errorScene sets up what the recorded server held, and returns the client that the case calls for.
func errorScene(t *testing.T, name string) (client, *strings.Replacer) {
	t.Helper()
	c := start(t, Options{Settle: 1})
	user := c.AddUser("visitor")
	offline := tree.Str(c.want(201, "POST /v3/clusters", `{"name":"offline"}`), "id")
	for _, object := range []string{"kubernetes", "steve", "taken"} {
		c.want(201, "POST "+configMapsAt, `{"metadata":{"name":"`, object, `"}}`)
		c.want(201, "POST /v3/clusters/local/namespaces", `{"name":"`, object, `"}`)
		if name == "deleteWhileRemoving" {
			c.HoldFinalizer(object)
		}
	}
	c.Settle()
	switch {
	case name == "noToken":
		c.token = ""
	case name == "unauthenticated":
		c.token = "token-wrong:wrong"
	case strings.HasPrefix(name, "forbidden"), strings.HasSuffix(name, "AsUser"):
		c.token = user.Token
	}
	return c, strings.NewReplacer("u-lf54q", user.ID, "c-249d6", offline)
}
