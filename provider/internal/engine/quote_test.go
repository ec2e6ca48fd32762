package engine

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAQuotedWordReachesACommandUnchanged(t *testing.T) {
	words := []string{"plain", "", "two words", `it's "quoted"`, "$HOME `true` $(true)", "a/b?c#d%e*", "line\nbreak", `back\slash`, "~", "a;b&c|d"}
	command := `printf '%s\0'`
	for _, word := range words {
		command += " " + ShellQuote(word)
	}
	printed, err := exec.Command("sh", "-c", command).Output()
	require.NoError(t, err)
	require.Equal(t, strings.Join(words, "\x00")+"\x00", string(printed))
}
