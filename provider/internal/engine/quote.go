package engine

import (
	"regexp"
	"strings"
)

var plainWord = regexp.MustCompile(`^[\w./:=@,+-]+$`)

// ShellQuote makes text one word in a POSIX shell.
func ShellQuote(text string) string {
	if plainWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
