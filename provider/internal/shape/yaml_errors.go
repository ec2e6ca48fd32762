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

func newYAMLInput(text string) *yamlInput { return &yamlInput{text: "\n" + text} }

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
	if line = min(line, last); in.startsWithTab(line) {
		reason += "; indent with spaces, not tabs"
	}
	return faultOn(line, reason)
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

func (in *yamlInput) startsWithTab(line int) bool {
	for text := range strings.Lines(in.text) {
		if line--; line < 0 {
			return strings.HasPrefix(strings.TrimLeft(text, " "), "\t")
		}
	}
	return false
}
