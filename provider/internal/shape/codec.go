package shape

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
	"k8s.io/apimachinery/pkg/util/validation"
)

// A codec says what a scalar means and how it is spelt on the wire. Each function is optional.
type codec struct {
	// meaning validates text that is not empty, and gives equal results for equivalent spellings.
	meaning func(text string) (any, error)
	// review takes the place of meaning in a check, and also returns warnings. Those about a secret quote no value.
	review func(text string, secret bool) (warnings []string, err error)
	// encode may return nil, to leave the field out.
	encode func(value any) (any, error)
	// decode returns what it cannot read unchanged.
	decode func(wire any) any
	// document is set when the text is an object on the wire.
	document bool
}

var codecs = map[string]codec{
	"yaml":         documentCodec(asYAML),
	"json":         documentCodec(asJSON),
	"yamltext":     streamCodec(),
	"pem":          {meaning: pemMeaning, encode: onText(CleanPEM)},
	"base64":       {encode: onText(encodeBase64), decode: decodeBase64},
	"encoded":      encodedCodec,
	"encodedpem":   encodedPEMCodec,
	"decodedpem":   decodedPEMCodec,
	"der":          derCodec,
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

// review says what is wrong with a known scalar, and what may be a slip.
func (f *Field) review(v property.Value, secret bool) (warnings []string, err error) {
	if v.IsString() && len(f.codecs) > 0 && f.codecs[0].review != nil {
		return f.codecs[0].review(v.AsString(), secret)
	}
	if _, err = f.meaning(v); err == nil {
		_, err = f.encodeScalar(v)
	}
	return nil, err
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

func onText[T any](convert func(string) T) func(any) (any, error) {
	return func(value any) (any, error) { return convert(fmt.Sprint(value)), nil }
}

func nameRule(violations func(string) []string) codec {
	return codec{meaning: func(name string) (any, error) {
		if rules := violations(name); len(rules) > 0 {
			return nil, fmt.Errorf("%q is not a valid name: %s", name, strings.Join(rules, "; "))
		}
		return name, nil
	}}
}
