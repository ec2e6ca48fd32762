package fleet

import (
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
)

// Selector picks objects by their labels. An empty one picks them all.
type Selector struct {
	// MatchLabels are labels that an object must have.
	MatchLabels map[string]string `pulumi:"matchLabels,optional"`
	// MatchExpressions are further rules, which must all hold.
	MatchExpressions []Requirement `pulumi:"matchExpressions,optional"`
}

// Requirement is a rule on one label.
type Requirement struct {
	// Key is the label.
	Key string `pulumi:"key"`
	// Operator compares the label with the values.
	Operator string `pulumi:"operator" enum:"In,NotIn,Exists,DoesNotExist"`
	// Values are what `In` and `NotIn` compare with.
	Values []string `pulumi:"values,optional" wire:",keepempty"`
}

// validateSelector refuses a selector that Kubernetes would store, and Fleet could not use.
func validateSelector[A any](check *engine.Check[A], path string, selector *Selector) {
	if selector == nil || !check.Known(path) {
		return
	}
	if _, err := labels.ValidatedSelectorFromSet(selector.MatchLabels); err != nil {
		check.Fail(path+".matchLabels", "%v", err)
	}
	for _, rule := range selector.MatchExpressions {
		if _, err := labels.NewRequirement(rule.Key, operators[rule.Operator], rule.Values); err != nil {
			check.Fail(path+".matchExpressions", "%v", err)
		}
	}
}

// matches reports whether the labels meet every rule.
func (s *Selector) matches(set labels.Set) bool {
	for _, rule := range s.MatchExpressions {
		if requirement, err := labels.NewRequirement(rule.Key, operators[rule.Operator], rule.Values); err != nil || !requirement.Matches(set) {
			return false
		}
	}
	return labels.SelectorFromValidatedSet(s.MatchLabels).Matches(set)
}

var operators = map[string]selection.Operator{
	"In": selection.In, "NotIn": selection.NotIn, "Exists": selection.Exists, "DoesNotExist": selection.DoesNotExist,
}
