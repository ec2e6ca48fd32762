package access

import (
	"fmt"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
)

// Rule allows verbs on Kubernetes resources, or on URLs that are not resources.
type Rule struct {
	// Verbs are what is allowed, such as `get`, `list`, `watch`, `create`, `update`, `patch` and `delete`, or `*` for all.
	Verbs []string `pulumi:"verbs,optional" wire:",unordered"`
	// APIGroups are the groups of the resources: `""` for the core group, or `*` for all.
	APIGroups []string `pulumi:"apiGroups,optional" wire:",unordered,keepempty"`
	// Resources are plural names such as `pods` or `pods/log`, or `*` for all.
	Resources []string `pulumi:"resources,optional" wire:",unordered"`
	// ResourceNames limits the rule to the objects with these names.
	ResourceNames []string `pulumi:"resourceNames,optional" wire:",unordered"`
	// NonResourceURLs are paths such as `/metrics`. A rule has these or resources, not both.
	NonResourceURLs []string `pulumi:"nonResourceUrls,optional" wire:"nonResourceURLs,unordered"`
}

// NamespaceRules are the rules that hold in one namespace.
type NamespaceRules struct {
	// Namespace is the namespace's name.
	Namespace string `pulumi:"namespace"`
	// Rules are what is allowed there.
	Rules []Rule `pulumi:"rules,optional"`
}

// checkRules refuses in a preview the changed rules that Rancher's webhook would refuse.
func checkRules[A any](c *engine.Check[A], path string, rules []Rule) {
	for i, rule := range rules {
		at := fmt.Sprintf("%s[%d]", path, i)
		onURLs := len(rule.NonResourceURLs) > 0
		switch {
		case !c.Known(at) || !c.Changed(at):
		case len(rule.Verbs) == 0:
			c.Fail(at+".verbs", "needs at least one verb")
		case onURLs && len(rule.APIGroups)+len(rule.Resources)+len(rule.ResourceNames) > 0:
			c.Fail(at+".nonResourceUrls", "cannot share a rule with apiGroups, resources or resourceNames")
		case !onURLs && len(rule.Resources) == 0:
			c.Fail(at+".resources", "is required, unless the rule has nonResourceUrls")
		case !onURLs && len(rule.APIGroups) == 0:
			c.Fail(at+".apiGroups", `is required with resources; the core group is ""`)
		}
	}
}

func checkNamespaceRules[A any](c *engine.Check[A], path string, namespaces []NamespaceRules) {
	for i, namespace := range namespaces {
		checkRules(c, fmt.Sprintf("%s[%d].rules", path, i), namespace.Rules)
	}
}
