package shape

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agext/levenshtein"
	"github.com/pulumi/pulumi/sdk/v3/go/property"
)

// Problem is a fault in one property.
type Problem struct{ Path, Reason string }

// Error names the property and the cause.
func (p Problem) Error() string { return p.Path + ": " + p.Reason }

// Check validates what is known of v, and returns it as Tidy does, without the empty values that count as unset.
func (f *Field) Check(v property.Map) (property.Map, []Problem) {
	checked, problems, _ := f.Review(v)
	return checked, problems
}

// Review is Check with warnings too, about what Rancher accepts and the program may not mean.
func (f *Field) Review(v property.Map) (checked property.Map, problems, warnings []Problem) {
	c := checker{validate: true, dropEmpty: true}
	checked = entries(c.check(f, property.Path{}, property.New(v)))
	return checked, c.problems, c.warnings
}

// Tidy gives scalars their field's type, marks credentials secret, and drops nulls and unknown properties.
func (f *Field) Tidy(v property.Map) property.Map {
	return entries(new(checker).check(f, property.Path{}, property.New(v)))
}

// Accepts reports whether a text passes the field's codec.
func (f *Field) Accepts(text string) bool {
	_, err := f.review(property.New(text), false)
	return err == nil
}

// DidYouMean returns `; did you mean "x"?` for the candidate nearest to a misspelt word, or nothing.
func DidYouMean(word string, candidates []string) string {
	nearest, best := "", 0.5
	for _, candidate := range candidates {
		if score := levenshtein.Similarity(strings.ToLower(word), strings.ToLower(candidate), nil); score > best {
			nearest, best = candidate, score
		}
	}
	if nearest == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", nearest)
}

type checker struct {
	validate, dropEmpty bool
	// secret is set within a secret value.
	secret             bool
	problems, warnings []Problem
}

func (c *checker) fail(path property.Path, format string, args ...any) property.Value {
	if c.validate {
		c.problems = append(c.problems, Problem{PathText(path), fmt.Sprintf(format, args...)})
	}
	return property.Value{}
}

func (c *checker) check(f *Field, path property.Path, v property.Value) property.Value {
	if v.IsNull() {
		if !f.Optional {
			c.fail(path, "is required")
		}
		return v
	}
	if f.Retired != "" && !f.sameScalar(v, f.Default) {
		c.fail(path, "can no longer be set: %s", f.Retired)
	}
	if c.validate && (f.isScalar() || f.Kind == Any) {
		c.checkNumbers(path, v)
	}
	if c.dropEmpty {
		v = f.withoutEmpties(v)
	}
	outer := c.secret
	c.secret = outer || v.Secret() || f.Secret
	checked := c.checkKind(f, path, v)
	c.secret = outer
	return checked.WithSecret(!checked.IsNull() && (v.Secret() || f.Secret))
}

func (c *checker) checkKind(f *Field, path property.Path, v property.Value) property.Value {
	switch {
	case v.IsComputed():
		return Unknown
	case f.isScalar():
		return c.checkScalar(f, path, v)
	case f.Kind == List && v.IsArray():
		return c.checkList(f, path, elements(v))
	case f.Kind == List:
		return c.fail(path, "must be a list")
	case !v.IsMap():
		return c.fail(path, "must be an object")
	case f.Kind == Object:
		return c.checkObject(f, path, v.AsMap())
	case f.Kind == Map:
		checked := members{}
		for key, child := range v.AsMap().AllStable {
			if !child.IsNull() && (key != DefaultsKey || !child.IsArray()) {
				checked.put(key, c.check(f.Elem, path.AppendKey(key), child))
			}
		}
		return checked.value()
	}
	return v
}

func (c *checker) checkScalar(f *Field, path property.Path, v property.Value) property.Value {
	v, ok := f.coerce(v)
	if !ok {
		return c.fail(path, "must be %s", map[Kind]string{String: "a string", Bool: "true or false", Int: "a whole number"}[f.Kind])
	}
	if !c.validate {
		return v
	}
	warnings, err := f.review(v, c.secret)
	for _, warning := range warnings {
		c.warn(path, warning)
	}
	if err != nil {
		c.fail(path, "%v", err)
	}
	if text, _ := scalarText(v); text != "" && len(f.Enum) > 0 && !slices.Contains(f.Enum, text) {
		c.fail(path, "%q is not one of %s%s", text, strings.Join(f.Enum, ", "), DidYouMean(text, f.Enum))
	}
	return v
}

func (c *checker) checkList(f *Field, path property.Path, list []property.Value) property.Value {
	if f.Single && len(list) > 1 {
		c.fail(path, "takes at most one element, and has %d", len(list))
	}
	checked, firstUse := make([]property.Value, 0, len(list)), map[string]int{}
	for i, item := range list {
		if item = c.check(f.Elem, path.AppendIndex(i), item); !item.IsNull() {
			checked = append(checked, item)
		}
		key, hasKey := f.keyOf(item)
		if first, used := firstUse[key]; hasKey && used {
			c.fail(path.AppendIndex(i).AppendKey(f.Key), "%q is already the %s of element %d", key, f.Key, first)
		} else if hasKey {
			firstUse[key] = i
		}
	}
	return property.New(checked)
}

func (c *checker) checkObject(f *Field, path property.Path, v property.Map) property.Value {
	checked := members{}
	for _, child := range f.Fields {
		given := v.Get(child.Name)
		if given.IsNull() && child.Optional {
			continue
		}
		checked.put(child.Name, c.check(child, path.AppendKey(child.Name), given))
		if child.Alias != "" && !v.Get(child.Alias).IsNull() {
			c.fail(path.AppendKey(child.Name), "cannot be set together with %s", child.Alias)
		}
	}
	if c.validate {
		c.checkNames(f, path, v)
		c.checkOneOf(f, path, v)
	}
	return checked.value()
}

func (c *checker) checkNames(f *Field, path property.Path, v property.Map) {
	for name, given := range v.AllStable {
		if !given.IsNull() && !strings.HasPrefix(name, "__") && f.Child(name) == nil {
			names := mapSlice(f.Fields, func(child *Field) string { return child.Name })
			c.fail(path.AppendKey(name), "is not a property%s", DidYouMean(name, names))
		}
	}
}

func (c *checker) checkOneOf(f *Field, path property.Path, v property.Map) {
	var choices, given []string
	undecided := false
	for _, child := range f.Fields {
		if !child.OneOf {
			continue
		}
		choices = append(choices, child.Name)
		if block := v.Get(child.Name); block.IsComputed() {
			undecided = true // it may yet turn out to be unset
		} else if !block.IsNull() {
			given = append(given, child.Name)
		}
	}
	if len(given) > 1 {
		c.fail(path.AppendKey(given[1]), "cannot be set together with %s", given[0])
	} else if len(choices) > 0 && len(given) == 0 && !undecided {
		c.fail(path.AppendKey(choices[0]), "exactly one of %s is required", strings.Join(choices, ", "))
	}
}
