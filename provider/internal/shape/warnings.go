package shape

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
	"go.yaml.in/yaml/v3"
)

// exactIntegers is where a float64 stops holding every integer. Pulumi carries each number as one. So does Rancher, in
// a chart action (pkg/api/steve/catalog/types) and a cluster's GenericMap (pkg/apis/rke.cattle.io/v1), and so does Helm.
const exactIntegers = 1 << 53

const quoteIt = "put it in quotes to keep every digit"

// maxYAMLWarnings is for one text. A generated one may have the same slip on every line.
const maxYAMLWarnings = 10

// YAML takes a no-break space, which web pages are full of, for a letter.
const (
	noBreakSpace = "\u00a0"
	plainSpaces  = "replace no-break spaces with plain ones"
)

// A yamlWarning is about a key that repeats the one on another line, a number that becomes another, or else a key
// that is indented with no-break spaces.
type yamlWarning struct {
	line, repeats int
	key           string
	becomes       float64
}

func (w *jsonWriter) warn(warning yamlWarning) {
	if len(w.warnings) < maxYAMLWarnings && !slices.Contains(w.warnings, warning) { // each alias finds it again
		w.warnings = append(w.warnings, warning)
	}
}

func (w yamlWarning) text(secret bool) string {
	if w.repeats > 0 {
		return fmt.Sprintf("line %d: the key %q is already set on line %d, and the last one counts", w.line, w.key, w.repeats)
	}
	if w.becomes == 0 {
		return fmt.Sprintf("line %d: the indent is read as part of the key; %s", w.line, plainSpaces)
	}
	becomes := digitsOf(w.becomes)
	if secret {
		becomes = "another number"
	}
	return fmt.Sprintf("line %d: the value of %q becomes %s, since Rancher and Helm round integers of this size; %s", w.line, w.key, becomes, quoteIt)
}

// roundedInteger returns the float that an integer is read as, and whether that has other digits.
func roundedInteger(node *yaml.Node, value any) (rounded float64, changes bool) {
	switch number := value.(type) {
	case int:
		rounded = float64(number)
	case uint64:
		rounded = float64(number)
	case float64:
		// The library has rounded one that takes more than 64 bits.
		rounded, value = number, strings.ReplaceAll(strings.TrimPrefix(node.Value, "+"), "_", "")
	}
	return rounded, math.Abs(rounded) >= exactIntegers && !strings.ContainsAny(fmt.Sprint(value), ".eE") && fmt.Sprint(value) != digitsOf(rounded)
}

func digitsOf(number float64) string { return strconv.FormatFloat(number, 'f', -1, 64) }

func (c *checker) warn(path property.Path, reason string) {
	c.warnings = append(c.warnings, Problem{PathText(path), reason})
}

// checkNumbers finds the numbers in a scalar, or in free-form JSON, that Pulumi may have rounded on their way here.
func (c *checker) checkNumbers(path property.Path, v property.Value) {
	if mayBeRounded(v) {
		c.warn(path, "may have been rounded, since Pulumi keeps about 16 digits of a number; "+quoteIt)
	}
	descend := func(child property.Value) bool { return child.IsMap() || child.IsArray() || mayBeRounded(child) }
	for key, child := range entries(v).AllStable {
		if descend(child) {
			c.checkNumbers(path.AppendKey(key), child)
		}
	}
	for i, child := range elements(v) {
		if descend(child) {
			c.checkNumbers(path.AppendIndex(i), child)
		}
	}
}

func mayBeRounded(v property.Value) bool {
	return v.IsNumber() && math.Abs(v.AsNumber()) >= exactIntegers
}
