package shape

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func warningsOf(t *testing.T, inputs property.Map) []string {
	t.Helper()
	_, problems, warnings := tree.Review(inputs)
	require.Empty(t, problems)
	return mapSlice(warnings, Problem.Error)
}

func TestWhatRancherAcceptsIsAtMostAWarning(t *testing.T) {
	const (
		last    = ", and the last one counts"
		rounds  = ", since Rancher and Helm round integers of this size; " + quoteIt
		carried = ": may have been rounded, since Pulumi keeps about 16 digits of a number; " + quoteIt
	)
	for inputs, want := range map[string]string{
		`config: "a: 1\nb: 2\na: 3"`:                      `config: line 3: the key "a" is already set on line 1` + last,
		`config: "a: &a\n  1: x\n  '1': z\nb: *a"`:        `config: line 3: the key "1" is already set on line 2` + last,
		`manifest: "a: 1\n---\na: 1\na: 2"`:               `manifest: line 4: the key "a" is already set on line 3` + last,
		`config: "a: &a {b: 1}\nc: {<<: [*a, *a], b: 2}"`: "",

		`config: "a:\n\u00a0 b: 1"`: "config: line 2: the indent is read as part of the key; " + plainSpaces,
		`config: "a: b\u00a0c"`:     "",

		`config: "id: 9007199254740993"`:           `config: line 1: the value of "id" becomes 9007199254740992` + rounds,
		`config: "ids: [-1234567890123456789]"`:    `config: line 1: the value of "ids" becomes -1234567890123456800` + rounds,
		`config: "id: 18446744073709551615"`:       `config: line 1: the value of "id" becomes 18446744073709552000` + rounds,
		`config: "id: 123456789012345678901234"`:   `config: line 1: the value of "id" becomes 123456789012345690000000` + rounds,
		`config: "$id: 9007199254740993"`:          `config: line 1: the value of "id" becomes another number` + rounds,
		`config: "a: 9007199254740992\nb: 1.5e30"`: "",
		`config: "id: '9007199254740993'"`:         "",
		`manifest: "id: 9007199254740993"`:         "",

		`configObject: {ids: [1, 9007199254740993]}`: "configObject.ids[1]" + carried,
		`labels: {id: 9007199254740993}`:             "labels.id" + carried,
		`configObject: {id: 9007199254740991}`:       "",
	} {
		assert.Equal(t, want, strings.Join(warningsOf(t, props(t, inputs)), "\n"), inputs)
	}
}

func TestAWarningQuotesNoNumberFromWithinASecret(t *testing.T) {
	type block struct {
		Config string `pulumi:"config" wire:",yaml"`
	}
	type blocks struct {
		Hidden block `pulumi:"hidden"`
		Plain  block `pulumi:"plain"`
	}
	values := property.New(props(t, `config: "id: 9007199254740993"`))
	_, _, warnings := Of[blocks]().Review(property.Map{}.Set("hidden", values.WithSecret(true)).Set("plain", values))
	require.Len(t, warnings, 2)
	assert.NotContains(t, warnings[0].Reason, "9007")
	assert.Contains(t, warnings[1].Reason, "9007199254740992")
}

func TestOneTextGivesFewWarnings(t *testing.T) {
	assert.Len(t, warningsOf(t, props(t, fmt.Sprintf("config: %q", strings.Repeat("a: 1\n", 100)))), maxYAMLWarnings)
}

func TestTheLastDigitOfALargeIntegerCountsOnlyInTextThatIsSentAsText(t *testing.T) {
	for name, changes := range map[string]int{"config": 0, "manifest": 1} {
		old, next := props(t, name+`: "id: 9007199254740992"`), props(t, name+`: "id: 9007199254740993"`)
		assert.Len(t, tree.Diff(old, next, property.Map{}), changes, name)
	}
}
