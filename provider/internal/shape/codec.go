package shape

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/yaml"
)

// A codec says what a scalar means and how it is spelt on the wire. Each function is optional.
type codec struct {
	// meaning validates text that is not empty, and gives equal results for equivalent spellings.
	meaning func(text string) (any, error)
	// encode may return nil, to leave the field out.
	encode func(value any) (any, error)
	// decode returns what it cannot read unchanged.
	decode func(wire any) any
	// document is set when the text is an object on the wire.
	document bool
}

var codecs = map[string]codec{
	"yaml":         documentCodec(yaml.Marshal),
	"json":         documentCodec(json.Marshal),
	"yamltext":     {meaning: yamlStream, encode: onText(func(s string) any { return cleanText(s) })},
	"pem":          {meaning: pemMeaning, encode: onText(cleanPEM)},
	"base64":       {encode: onText(encodeBase64), decode: decodeBase64},
	"encoded":      encodedCodec(func(text string) (any, error) { return text, nil }),
	"encodedpem":   encodedCodec(pemMeaning),
	"decodedpem":   decodedPEMCodec,
	"text":         {meaning: func(s string) (any, error) { return strings.TrimSpace(cleanText(s)), nil }},
	"quantity":     {meaning: quantityMeaning, encode: onText(trimmedOrAbsent)},
	"intorstring":  {meaning: func(s string) (any, error) { return intOrString(s), nil }, encode: onText(intOrString)},
	"duration":     {meaning: durationMeaning, encode: onText(trimmedOrAbsent)},
	"seconds":      {encode: encodeSeconds, decode: decodeSeconds},
	"millis":       {encode: encodeMillis, decode: decodeMillis},
	"string":       {encode: func(value any) (any, error) { return fmt.Sprint(value), nil }},
	"dnslabel":     nameRule(validation.IsDNS1123Label),
	"dnssubdomain": nameRule(validation.IsDNS1123Subdomain),
}

func (f *Field) encodeScalar(v property.Value) (wire any, err error) {
	wire = toJSON(v)
	for _, c := range f.codecs {
		if c.encode != nil && wire != nil {
			if wire, err = c.encode(wire); err != nil {
				return nil, err
			}
		}
	}
	return wire, nil
}

func (f *Field) decodeScalar(wire any) property.Value {
	for _, c := range slices.Backward(f.codecs) {
		if c.decode != nil {
			wire = c.decode(wire)
		}
	}
	if v, ok := f.coerce(fromJSON(wire)); ok {
		return v
	}
	return property.Value{}
}

// meaning is nil for an empty text.
func (f *Field) meaning(v property.Value) (any, error) {
	if v.IsString() && v.AsString() == "" {
		return nil, nil
	}
	if v.IsString() && len(f.codecs) > 0 && f.codecs[0].meaning != nil {
		return f.codecs[0].meaning(v.AsString())
	}
	return toJSON(v), nil
}

// sameScalar compares two known scalars by meaning. One that is absent counts as the zero value.
func (f *Field) sameScalar(a, b property.Value) bool {
	a, b = firstSet(a, f.zero()), firstSet(b, f.zero())
	if reflect.DeepEqual(toJSON(a), toJSON(b)) {
		return true
	}
	meaningA, errA := f.meaning(a)
	meaningB, errB := f.meaning(b)
	return errA == nil && errB == nil && reflect.DeepEqual(meaningA, meaningB)
}

func onText(convert func(string) any) func(any) (any, error) {
	return func(value any) (any, error) { return convert(fmt.Sprint(value)), nil }
}

func documentCodec(marshal func(any) ([]byte, error)) codec {
	return codec{
		document: true,
		meaning: func(text string) (any, error) {
			document, err := ParseYAML(text)
			if len(document) == 0 {
				return nil, err
			}
			return document, nil
		},
		encode: func(value any) (any, error) { return ParseYAML(fmt.Sprint(value)) },
		decode: func(wire any) any {
			if document, _ := wire.(map[string]any); len(document) == 0 {
				return nil
			}
			text, _ := marshal(wire) // decoded JSON always marshals
			return string(text)
		},
	}
}

func nameRule(violations func(string) []string) codec {
	return codec{meaning: func(name string) (any, error) {
		if rules := violations(name); len(rules) > 0 {
			return nil, fmt.Errorf("%q is not a valid name: %s", name, strings.Join(rules, "; "))
		}
		return name, nil
	}}
}

// cleanText undoes what editors on Windows add.
func cleanText(text string) string {
	return strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\r\n", "\n")
}

func pemMeaning(text string) (any, error) {
	return strings.Join(strings.Fields(cleanText(text)), ""), nil
}

func cleanPEM(text string) any {
	if !strings.Contains(text, "-----BEGIN") {
		return strings.TrimSpace(text)
	}
	var clean strings.Builder
	for line := range strings.Lines(cleanText(text)) {
		if line = strings.TrimSpace(line); line != "" {
			clean.WriteString(line + "\n")
		}
	}
	return clean.String()
}

func encodeBase64(text string) any { return base64.StdEncoding.EncodeToString([]byte(text)) }

func decodeBase64(wire any) any {
	text, _ := wire.(string)
	data, err := base64.StdEncoding.DecodeString(text)
	if err != nil {
		return wire
	}
	// Pulumi carries only text. A merge leaves binary data alone while it reads as declared.
	return strings.ToValidUTF8(string(data), "\ufffd")
}

// maxQuantityLength is far above any real quantity, and keeps the parser from doing big arithmetic.
const maxQuantityLength = 40

func quantityMeaning(text string) (any, error) {
	if text = strings.TrimSpace(text); len(text) > maxQuantityLength {
		return nil, fmt.Errorf("a quantity has at most %d characters", maxQuantityLength)
	}
	quantity, err := resource.ParseQuantity(text)
	if err != nil {
		return nil, fmt.Errorf("%q is not a quantity such as 500m, 2 or 4Gi%s", text, quantityHint(text))
	}
	digits, exponent := quantity.AsCanonicalBytes(nil)
	return fmt.Sprintf("%se%d", digits, exponent), nil
}

// quantityHint mends the commonest slip, a unit of bytes such as GB or GiB.
func quantityHint(text string) string {
	mended := strings.TrimSuffix(strings.TrimSuffix(strings.ToUpper(strings.ReplaceAll(text, " ", "")), "B"), "I") + "i"
	if _, err := resource.ParseQuantity(mended); err != nil {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", mended)
}

func trimmedOrAbsent(text string) any {
	if text = strings.TrimSpace(text); text == "" {
		return nil
	}
	return text
}

func intOrString(text string) any {
	if n, err := strconv.ParseInt(strings.TrimSpace(text), 10, 64); err == nil {
		return n
	}
	return trimmedOrAbsent(text)
}

func durationMeaning(text string) (any, error) {
	duration, err := time.ParseDuration(strings.TrimSpace(text))
	if err != nil {
		return nil, fmt.Errorf("%q is not a duration such as 90s, 5m or 24h", text)
	}
	return duration, nil
}

func secondsToDuration(value any) (time.Duration, error) {
	duration, err := time.ParseDuration(fmt.Sprint(value, "s"))
	if err != nil {
		return 0, errors.New("is too many seconds: the most is about 290 years")
	}
	return duration, nil
}

func encodeSeconds(value any) (any, error) {
	duration, err := secondsToDuration(value)
	return duration.String(), err
}

func decodeSeconds(wire any) any {
	duration, err := time.ParseDuration(fmt.Sprint(wire))
	if err != nil {
		return wire
	}
	return int64(duration / time.Second)
}

func encodeMillis(value any) (any, error) {
	duration, err := secondsToDuration(value)
	return duration.Milliseconds(), err
}

func decodeMillis(wire any) any {
	if millis, ok := wire.(int64); ok {
		return millis / 1000
	}
	return wire
}
