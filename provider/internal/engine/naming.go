package engine

import (
	"regexp"
	"strings"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/property"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/pulumi/pulumi-rancher2/provider/internal/protocol"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

const (
	nameSuffixLength = 7
	// longestStem leaves room for the suffix in a DNS label.
	longestStem = 63 - 1 - nameSuffixLength
)

// autoName fills in a name that the program leaves out: the old one, else `<resource>-<7 hex>`. It also
// returns the entry that records this in the stored inputs.
func (r *definition) autoName(req protocol.Request) (inputs, generated property.Map, err error) {
	naming := req.Naming
	for _, field := range r.inputs().Fields {
		if value := req.Inputs.Get(field.Name); !field.AutoName || !value.IsNull() && !isEmptyText(value) {
			continue
		}
		name := req.OldInputs.Get(field.Name)
		switch {
		case name.IsString() && !isEmptyText(name):
		case req.OldInputs.Len() > 0:
			continue // the object exists, with no name or one that Rancher gave it
		case naming.Disabled:
			return inputs, generated, shape.Problem{Path: field.Name, Reason: "is required, since the stack disables automatic naming"}
		case naming.Proposed != "":
			name = property.New(naming.Proposed)
		default:
			suffix, err := resource.NewUniqueName(naming.Seed, "-", nameSuffixLength, 0, nil)
			if err != nil {
				return inputs, generated, err
			}
			text, fits := fitName(req.URN.Name(), r.Name, suffix, func(name string) bool {
				return field.Accepts(name) && (r.TakesName == nil || r.TakesName(req.Inputs, name))
			})
			if !fits {
				return inputs, generated, shape.Problem{Path: field.Name, Reason: "is required, since a generated one would not do here"}
			}
			name = property.New(text)
		}
		return req.Inputs.Set(field.Name, name), generatedName(field.Name), nil
	}
	return req.Inputs, generated, nil
}

// IsLabel is the TakesName of a kind whose name has the type dnsLabel in Norman's schema.
func IsLabel[A any](_ A, name string) bool { return len(validation.IsDNS1123Label(name)) == 0 }

func isEmptyText(v property.Value) bool { return v.IsString() && v.AsString() == "" }

var notInALabel = regexp.MustCompile(`[^a-z0-9]+`)

// fitName joins a logical name and a suffix. If that is not valid, it keeps as much of the name as is, in lower
// case and with dashes. The kind leads a name that has nothing to keep, or that may not start as it does.
func fitName(logical, kind, suffix string, isValid func(string) bool) (name string, fits bool) {
	if isValid(logical + suffix) {
		return logical + suffix, true
	}
	for _, text := range []string{logical, kind + "-" + logical} {
		stem := strings.Trim(notInALabel.ReplaceAllString(strings.ToLower(text), "-"), "-")
		for length := min(len(stem), longestStem); length > 0; length-- {
			if name = strings.TrimSuffix(stem[:length], "-") + suffix; isValid(name) {
				return name, true
			}
		}
	}
	return "", false
}

func generatedName(field string) property.Map {
	return property.Map{}.Set(shape.DefaultsKey, property.New([]property.Value{property.New(field)}))
}

func keepGeneratedName(tree *shape.Field, stored, inputs property.Map) property.Map {
	for _, field := range tree.Fields {
		if field.AutoName && shape.IsDefaulted(stored, field.Name) {
			return overlay(inputs, generatedName(field.Name))
		}
	}
	return inputs
}
