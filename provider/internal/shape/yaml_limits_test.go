package shape

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func nested(open, inner, shut string, levels int) string {
	return strings.Repeat(open, levels) + inner + strings.Repeat(shut, levels)
}

func TestADepthOfExactlyTheLimitPasses(t *testing.T) {
	for name, atDepth := range map[string]func(int) string{
		"mappings":       func(n int) string { return nested("{a: ", "1", "}", n) },
		"lists":          func(n int) string { return "a: " + nested("[", "1", "]", n-1) },
		"an empty list":  func(n int) string { return "a: " + nested("[", "", "]", n) },
		"an alias":       func(n int) string { return "a: &a [[1]]\nb: " + nested("[", "*a", "]", n-3) },
		"a merge":        func(n int) string { return "a: &a {b: [1]}\nc: " + nested("[", "{<<: *a}", "]", n-3) },
		"several merges": func(n int) string { return "a: &a {b: [1]}\nc: " + nested("[", "{<<: [*a, *a]}", "]", n-3) },
	} {
		_, err := ParseYAML(atDepth(MaxYAMLDepth))
		assert.NoError(t, err, name)
		_, err = ParseYAML(atDepth(MaxYAMLDepth + 1))
		assert.ErrorContains(t, err, "nested more than 100 levels", name)
	}
}

func TestATextThatIsMostlyAliasesIsAccepted(t *testing.T) {
	text := "a0: &a0 x\n"
	for i := range 6 {
		text += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d,", i), 9))
	}
	got, err := ParseYAML(text)
	require.NoError(t, err)
	value := got["a6"]
	for range 6 {
		require.Len(t, value, 9)
		value = value.([]any)[8]
	}
	assert.Equal(t, "x", value)
}

func TestMergesThatAddNothingStillCountAgainstTheLimit(t *testing.T) {
	text := "a0: &a0 {b: 1}\n"
	for i := range 60 {
		text += fmt.Sprintf("a%d: &a%[1]d {<<: [*a%d, *a%[2]d]}\n", i+1, i)
	}
	_, err := ParseYAML(text)
	assert.ErrorContains(t, err, "aliases expand the document to more than 16777216 bytes")
}

func TestAnAliasDoesNotReachIntoAnEarlierDocument(t *testing.T) {
	_, problems := tree.Check(property.Map{}.Set("manifest", property.New("a: &a 1\n---\nb: *a\n")))
	assert.Equal(t, []Problem{{"manifest", "invalid YAML: line 3: " + noAnchor}}, problems)
}
