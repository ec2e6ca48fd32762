package shape

import (
	"cmp"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	yamlv2 "go.yaml.in/yaml/v2"
	"go.yaml.in/yaml/v3"
)

func faultOn(line int, reason string) error {
	return fmt.Errorf("invalid YAML: line %d: %s", line, reason)
}

func faultAt(node *yaml.Node, format string, args ...any) error {
	return faultOn(lineOf(node), fmt.Sprintf(format, args...))
}

// yamlInput gives the library a line at a time, and so knows how far it came. An empty line goes first, since the
// library's errors take the first line for none.
type yamlInput struct {
	text string
	read int
}

func newYAMLInput(text string) *yamlInput {
	return &yamlInput{text: "\n" + strings.ReplaceAll(text, "\r", "\n")} // YAML ends a line at either
}

func lineOf(node *yaml.Node) int { return node.Line - 1 }

func (in *yamlInput) Read(buffer []byte) (int, error) {
	rest := in.text[in.read:min(in.read+len(buffer), len(in.text))]
	if rest == "" {
		return 0, io.EOF
	}
	n := copy(buffer, rest[:cmp.Or(strings.IndexByte(rest, '\n')+1, len(rest))])
	in.read += n
	return n, nil
}

func (in *yamlInput) lineAt(offset int) int { return strings.Count(in.text[:max(offset, 1)], "\n") }

// The library would quote the alias, which is often a password that begins with an asterisk.
const noAnchor = "an alias has no anchor; quote a value that starts with *"

var (
	libraryError  = regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)`)
	unknownAnchor = regexp.MustCompile(`^unknown anchor '(.*)' referenced`)
	// The parser counts lines from 0, and the scanner from 1.
	fromParser = regexp.MustCompile(`^(did not find expected (<|node|key|'-'|',')|found (undefined|duplicate|incompatible))`)
	// For these, version 3 gives the line where the enclosing block or text starts.
	withinBlock = regexp.MustCompile(`^(did not find expected (key|'-')|found a tab)`)
)

// explain returns the line that the library gives, or 0, and its reason.
func explain(err error) (line int, reason string) {
	parts := libraryError.FindStringSubmatch(err.Error())
	if line, _ = strconv.Atoi(parts[1]); line > 0 && !fromParser.MatchString(parts[2]) {
		line--
	}
	return line, parts[2]
}

// locate gives a syntax error the line that has to change, for at most one more parse.
func (in *yamlInput) locate(err error) error {
	line, reason := explain(err)
	last := in.lineAt(in.read - 1)
	switch alias := unknownAnchor.FindStringSubmatch(reason); {
	case alias != nil:
		line, reason = in.lineAt(strings.LastIndex(in.text[:in.read], "*"+alias[1])), noAnchor
	case line == 0:
		line = last
	case withinBlock.MatchString(reason):
		line = cmp.Or(in.stoppedAt(), line)
	case line < last && strings.HasPrefix(reason, "did not find expected ','"):
		// A bracket was opened on this line. Either it is not closed, or a comma is missing further on.
		if stop := min(in.stoppedAt(), last); stop > line {
			reason += fmt.Sprint(" by line ", stop)
		}
	}
	line = min(line, last)
	return faultOn(line, reason+in.hint(line))
}

// stoppedAt asks version 2 of the library, which gives the line that it could not get past.
func (in *yamlInput) stoppedAt() int {
	for decoder := yamlv2.NewDecoder(strings.NewReader(in.text)); ; {
		if err := decoder.Decode(&undecoded{}); err != nil {
			line, _ := explain(err)
			return line
		}
	}
}

// undecoded takes any document, and does not look at it.
type undecoded struct{}

func (*undecoded) UnmarshalYAML(func(any) error) error { return nil }

// slips are what typing and pasting leave in a text, and the library's reasons do not name.
var slips = []struct {
	pattern *regexp.Regexp
	advice  string
}{
	{regexp.MustCompile(`^ *\t`), "indent with spaces, not tabs"},
	{regexp.MustCompile("^ *```"), "remove the Markdown fence"},
	{regexp.MustCompile(`^ *//`), "start a comment with #"},
	{regexp.MustCompile(`^ *\x{a0}|[:-]\x{a0}`), plainSpaces},
}

// hint names the last slip on the line of a fault or the one before, since the library often stumbles a line later.
func (in *yamlInput) hint(line int) (hint string) {
	number := 0
	for text := range strings.Lines(in.text) {
		for _, slip := range slips {
			if (number == line || number == line-1) && slip.pattern.MatchString(text) {
				hint = fmt.Sprintf("; %s (line %d)", slip.advice, number)
			}
		}
		number++
	}
	return hint
}
