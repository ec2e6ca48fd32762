package guarantees

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

func appWith(values string) Props {
	return Props{"clusterId": "local", "namespace": "web", "name": "web", "repoName": "rancher-charts", "chartName": "demo", "values": values}
}

// installed brings up an app, and sees that a refresh leaves its values as they were typed, and as no change.
func installed(s *Stack, values string) *providertest.Resource {
	app := s.Create("AppV2", appWith(values))
	app.MustRefresh().MustBeClean(appWith(values))
	require.True(s.T, app.In().String("values") == values, "the refresh respelled the values") // too long to print
	return app
}

func aliases(count int) (text string) {
	for i := range count {
		text += fmt.Sprintf("c%d: *b\n", i)
	}
	return text
}

func TestValuesThatAliasesTakePastTheLimitOnTextShowNoDrift(t *testing.T) {
	providertest.InFakeTime(t, sandbox.Options{PlainHTTP: true}, func(s *Stack) {
		values := "b: &b " + strings.Repeat("v", 100_000) + "\n" + aliases(45)
		app := installed(s, values)

		assert.Greater(s.T, len(app.Out().String("deploymentValues")), shape.MaxYAMLBytes)
		assert.Equal(s.T, []string{"values"}, app.MustPreview(appWith(values+"d: *b\n")).Paths())
	})
}

func TestAliasesAreAcceptedUpToTheirLimit(t *testing.T) {
	anchor := "b: &b\n"
	for i := range 1000 {
		anchor += fmt.Sprintf("  k%03d: %s\n", i, strings.Repeat("v", 90))
	}
	app := offline(t).Resource("AppV2", "web")

	assert.Equal(t, "create", app.MustPreview(appWith(anchor+aliases(157))).Step)
	_, err := app.Preview(appWith(anchor + aliases(170)))
	assert.ErrorContains(t, err, "values: invalid YAML: line 1165: aliases expand the document to more than 16777216 bytes")
}

func TestTheLastOfARepeatedKeyIsInstalled(t *testing.T) {
	providertest.InFakeTime(t, sandbox.Options{PlainHTTP: true}, func(s *Stack) {
		app := installed(s, "replicas: 1\nhost: web.example.com\nreplicas: 3\n")

		assert.Contains(s.T, s.Log.Warnings(), `values: line 3: the key "replicas" is already set on line 1`)
		assert.Contains(s.T, app.Out().String("deploymentValues"), "\nreplicas: 3\n")
	})
}

func TestAnIntegerThatIsRoundedIsNoEndlessDiff(t *testing.T) {
	providertest.InFakeTime(t, sandbox.Options{PlainHTTP: true}, func(s *Stack) {
		const values = "accountId: 9007199254740993\n"
		app := installed(s, values)

		assert.Regexp(s.T, `values: line 1: the value of "accountId" becomes 9007199254740992, .* quotes`, s.Log.Warnings())
		assert.Contains(s.T, app.Out().String("deploymentValues"), "accountId: 9007199254740992\n")
		app.MustUp(appWith(values).With(Props{"labels": Props{"team": "web"}}))
		assert.Equal(s.T, 1, app.Out().Plain("revision"), "another edit runs no upgrade")

		s.Log.Reset()
		app.MustUp(appWith(`accountId: "9007199254740993"`))
		assert.Contains(s.T, app.Out().String("deploymentValues"), `accountId: "9007199254740993"`)
		assert.Empty(s.T, s.Log.Warnings())

		app.MustPreview(appWith("").With(Props{"values": nil, "valuesObject": Props{"accountId": 9007199254740993}}))
		assert.Contains(s.T, s.Log.Warnings(), "valuesObject.accountId: may have been rounded")
	})
}

func TestValuesOfTheLargestSizeAreInstalledAndEdited(t *testing.T) {
	var text strings.Builder
	lines := 0
	for ; text.Len() < shape.MaxYAMLBytes-40; lines++ {
		fmt.Fprintf(&text, "key%07[1]d: value-%07[1]d\n", lines)
	}
	providertest.InFakeTime(t, sandbox.Options{PlainHTTP: true}, func(s *Stack) {
		app := installed(s, text.String())

		app.MustUp(appWith(strings.Replace(text.String(), "value-0000001", "edited", 1)))
		assert.True(s.T, strings.Contains(app.Out().String("deploymentValues"), "\nkey0000001: edited\n"), "the edit is deployed")
		_, err := app.Preview(appWith(text.String() + "x: [1"))
		assert.ErrorContains(s.T, err, fmt.Sprintf("values: invalid YAML: line %d: did not find expected ',' or ']'", lines+1))
	})
}
