package shape

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestADocumentIsParsedOnce(t *testing.T) {
	parses := 0
	meaning := fingerprinted(func(text string) (any, error) { parses++; return ParseYAML(text) })
	of := func(text string) any {
		fingerprint, err := meaning(text)
		require.NoError(t, err)
		return fingerprint
	}

	require.Equal(t, of("{a: 1, b: 2}"), of("b: 2\na: 1"))
	require.NotEqual(t, of("{a: 1, b: 2}"), of("{a: '1', b: 2}"))
	require.Equal(t, 3, parses)
}
