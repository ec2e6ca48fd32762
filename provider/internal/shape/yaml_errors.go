package shape

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"sort"
	"strings"
)

// yamlFault is what is wrong on one line.
type yamlFault struct {
	line   int
	reason string
}

func faultAt(line int, format string, args ...any) error {
	return yamlFault{line, fmt.Sprintf(format, args...)}
}

func (f yamlFault) Error() string { return fmt.Sprintf("invalid YAML: line %d: %s", f.line, f.reason) }

var libraryPrefix = regexp.MustCompile(`^yaml: (line \d+: )?`)

// locate finds the first line by which the text has gone wrong in this way. The library gives no line for
// some faults, and for others the start of the enclosing block.
func locate(text string, err error) error {
	if _, located := errors.AsType[yamlFault](err); located {
		return err
	}
	lines := slices.Collect(strings.Lines(text))
	i := sort.Search(len(lines)-1, func(i int) bool {
		_, earlier := decodeDocuments(strings.Join(lines[:i+1], ""))
		return earlier != nil && earlier.Error() == err.Error()
	})
	reason := libraryPrefix.ReplaceAllString(err.Error(), "")
	switch {
	case strings.HasPrefix(reason, "unknown anchor"):
		// The library would quote the alias, which is often a password that begins with an asterisk.
		reason = "an alias has no anchor; quote a value that starts with *"
	case strings.HasPrefix(strings.TrimLeft(lines[i], " "), "\t"):
		reason += "; indent with spaces, not tabs"
	}
	return yamlFault{i + 1, reason}
}
