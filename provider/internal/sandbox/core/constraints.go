package core

import (
	"encoding/base64"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// Constraints are rules of a kind's CustomResourceDefinition, by path. A "*" stands for each item or entry.
// Package realtest holds them to a real API server with Rancher's definitions.
type Constraints map[string]Rule

// A Rule says what is wrong with a value, or nothing. The value is nil where its parent lacks it.
type Rule func(value any) string

// Admit refuses a write that breaks a rule.
func (rules Constraints) Admit(_ *Server, w *Write) error {
	for _, path := range slices.Sorted(maps.Keys(rules)) {
		if field, problem := rules[path].apply("", w.Obj, strings.Split(path, ".")); problem != "" {
			return Invalid(w.Ref, field, problem)
		}
	}
	return nil
}

func (rule Rule) apply(at string, value any, rest []string) (field, problem string) {
	switch {
	case len(rest) == 0:
		return strings.TrimPrefix(at, "."), rule(value)
	case value == nil:
		return "", ""
	case rest[0] != "*":
		return rule.apply(at+"."+rest[0], tree.AsObject(value)[rest[0]], rest[1:])
	}
	children := object{}
	items, _ := value.([]any)
	for i, item := range items {
		children[fmt.Sprintf("%s[%d]", at, i)] = item
	}
	for key, entry := range tree.AsObject(value) {
		children[at+"."+key] = entry
	}
	for _, child := range slices.Sorted(maps.Keys(children)) {
		if field, problem = rule.apply(child, children[child], rest[1:]); problem != "" {
			break
		}
	}
	return field, problem
}

// Required wants a value.
func Required(value any) string {
	if value == nil {
		return "Required value"
	}
	return ""
}

// RequiredText wants a string that is not empty.
func RequiredText(value any) string {
	if value == "" {
		return `Invalid value: "": should be at least 1 chars long`
	}
	return Required(value)
}

// Bytes wants base64. The API server does not take an empty string for that.
func Bytes(value any) string {
	if content, err := base64.StdEncoding.DecodeString(tree.AsString(value)); value != nil && (err != nil || len(content) == 0) {
		return fmt.Sprintf("Invalid value: %q: must be of type byte", value)
	}
	return ""
}

// Between bounds a number.
func Between(least, most float64) Rule {
	return func(value any) string {
		switch number, isNumber := value.(float64); {
		case isNumber && number < least:
			return fmt.Sprintf("Invalid value: %.0f: should be greater than or equal to %.0f", number, least)
		case isNumber && number > most:
			return fmt.Sprintf("Invalid value: %.0f: should be less than or equal to %.0f", number, most)
		}
		return ""
	}
}

// Matching wants a string to match a pattern.
func Matching(pattern string) Rule {
	compiled := regexp.MustCompile(pattern)
	return func(value any) string {
		if text, isText := value.(string); isText && !compiled.MatchString(text) {
			return fmt.Sprintf("Invalid value: %q: should match '%s'", text, pattern)
		}
		return ""
	}
}
