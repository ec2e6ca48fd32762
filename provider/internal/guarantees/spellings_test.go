package guarantees

import (
	"encoding/base64"
	"fmt"
	"maps"
	"regexp"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"
	"sigs.k8s.io/yaml"
)

// A format is what the tests know of a codec: clean samples, and other ways to type them.
type format struct {
	samples   []string
	spellings spellings
}

type spellings map[string]func(clean string) string

const (
	samplePEM = "-----BEGIN CERTIFICATE-----\nbWFkZSB1cCwg\nZm9yIHRlc3Rz\n-----END CERTIFICATE-----\n"
	otherPEM  = "-----BEGIN CERTIFICATE-----\nYW5vdGhlcg==\n-----END CERTIFICATE-----\n"
)

var documents = []string{
	"cni: cilium\nargs:\n- a=1\n- b=2\nhubble:\n  enabled: true\n  replicas: 2\n",
	"cni: calico\nhubble:\n  enabled: false\nnote: \"it's 100% # text\"\n",
	"args: []\nversion: '1.10'\n",
}

var formats = map[string]format{
	"yaml":         {documents, yamlSpellings},
	"json":         {documents, yamlSpellings},
	"yamltext":     {documents, yamlSpellings},
	"pem":          {[]string{samplePEM, otherPEM, samplePEM + otherPEM}, pemSpellings},
	"encodedpem":   {[]string{inBase64(samplePEM), inBase64(otherPEM)}, insideBase64(pemSpellings).and(base64Spellings)},
	"decodedpem":   pemEitherWay,
	"der":          pemEitherWay,
	"encoded":      {[]string{inBase64(samplePEM), inBase64("passphrase")}, base64Spellings},
	"text":         {[]string{"<a>\n</a>\n", "<b/>\n"}, editorSpellings},
	"quantity":     {[]string{"1", "250m", "4Gi"}, spellings{"in thousandths": inThousandths, "padded": padded}},
	"duration":     {[]string{"90s", "24h"}, spellings{"in milliseconds": inMilliseconds, "padded": padded}},
	"intorstring":  {[]string{"1", "0", "10%"}, spellings{"padded": padded}},
	"dnslabel":     {[]string{"web", "web-2"}, nil},
	"dnssubdomain": {[]string{"web", "web.example.com"}, nil},
}

var pemEitherWay = format{
	[]string{inBase64(samplePEM), inBase64(otherPEM)},
	insideBase64(pemSpellings).and(base64Spellings).and(spellings{"plain": fromBase64}),
}

var editorSpellings = spellings{
	"CRLF":             func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
	"byte order mark":  func(s string) string { return "\ufeff" + s },
	"no final newline": func(s string) string { return strings.TrimSuffix(s, "\n") },
	"blank lines":      func(s string) string { return "\n" + s + "\n\n" },
}

var blockSpellings = editorSpellings.and(spellings{
	"trailing blanks":     func(s string) string { return strings.ReplaceAll(s, "\n", " \t\n") },
	"in indented program": func(s string) string { return "\n    " + strings.ReplaceAll(s, "\n", "\n    ") },
	"in a Go program":     func(s string) string { return "\n" + s + "\n\t\t" },
})

var pemSpellings = blockSpellings.and(spellings{
	"CR alone": func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
})

var yamlSpellings = blockSpellings.and(spellings{
	"comments":      func(s string) string { return "# why\n" + strings.ReplaceAll(s, "\n", " # because\n") },
	"leading ---":   func(s string) string { return "---\n" + s },
	"trailing ---":  func(s string) string { return s + "\n---\n" },
	"JSON":          asJSON,
	"merged anchor": func(s string) string { return "<<: &shared " + asJSON(s) },
})

var base64Spellings = spellings{
	"final newline": func(s string) string { return s + "\n" },
	"wrapped":       func(s string) string { return regexp.MustCompile(`.{1,20}`).ReplaceAllString(s, "$0\r\n") },
}

func (s spellings) and(more spellings) spellings {
	all := maps.Clone(s)
	maps.Copy(all, more)
	return all
}

func insideBase64(plain spellings) spellings {
	encoded := spellings{}
	for name, respell := range plain {
		encoded[name] = func(s string) string { return inBase64(respell(fromBase64(s))) }
	}
	return encoded
}

func inBase64(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }
func fromBase64(text string) string {
	return string(must(base64.StdEncoding.DecodeString(text)))
}
func asJSON(text string) string { return string(must(yaml.YAMLToJSON([]byte(text)))) }
func padded(text string) string { return " " + text + "\n" }

func inThousandths(text string) string {
	return fmt.Sprint(new(resource.MustParse(text)).MilliValue(), "m")
}

func inMilliseconds(text string) string {
	return fmt.Sprint(must(time.ParseDuration(text)).Milliseconds(), "ms")
}

// must is for what the tests' own samples cannot make fail.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
