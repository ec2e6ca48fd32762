package access

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

const maxListedPrincipals = 5

type principalQuery struct {
	// Name is the display name or login name of the user or group.
	Name string `pulumi:"name"`
	// Type is the kind of principal to look for.
	Type string `pulumi:"type,optional" default:"user" enum:"user,group"`
	// ExactMatch is true to accept only a principal of that very name, and false to accept a part of a name
	// too. Unset, a part of a name is refused, and a sole match on another attribute, such as an email
	// address, is accepted.
	ExactMatch *bool `pulumi:"exactMatch,optional"`
}

type foundPrincipal struct {
	principalQuery
	// ID is what a binding's `userPrincipalId` or `groupPrincipalId` takes, such as `okta_group://admins`.
	ID string `pulumi:"id"`
}

// GetPrincipal finds a user or group among the local users and in the enabled authentication provider.
// It prefers the exact name, and fails unless one principal is left.
var GetPrincipal = engine.Function[principalQuery, foundPrincipal]{
	Name: "getPrincipal",
	Call: func(ctx context.Context, client *rancher.Client, query principalQuery) (foundPrincipal, error) {
		query.Name = strings.TrimSpace(query.Name)
		search := rancher.Object{"name": query.Name, "principalType": query.Type}
		reply, err := client.Post(rancher.Repeatable(ctx), "/v3/principals?action=search", search)
		if err != nil {
			return foundPrincipal{}, err
		}
		results := reply.List("data")
		switch matches := query.best(results); {
		case len(results) == 0:
			return foundPrincipal{}, fmt.Errorf("no %s is named %q", query.Type, query.Name)
		case len(matches) == 0:
			return foundPrincipal{}, fmt.Errorf("no %s is named exactly %q; the search found %s", query.Type, query.Name, listed(results))
		case len(matches) > 1:
			return foundPrincipal{}, fmt.Errorf("more than one %s matches %q: %s", query.Type, query.Name, listed(matches))
		default:
			query.Name = matches[0].String("name")
			return foundPrincipal{query, matches[0].String("id")}, nil
		}
	},
}

// best keeps the results that match in the strictest way that any does.
func (q principalQuery) best(results []rancher.Object) []rancher.Object {
	where := func(match func(name, wanted string) bool) []rancher.Object {
		return slices.DeleteFunc(slices.Clone(results), func(principal rancher.Object) bool {
			return !match(principal.String("name"), q.Name) && !match(principal.String("loginName"), q.Name)
		})
	}
	if exact := where(func(name, wanted string) bool { return name == wanted }); len(exact) > 0 {
		return exact
	}
	if folded := where(strings.EqualFold); len(folded) > 0 || q.ExactMatch != nil && *q.ExactMatch {
		return folded
	}
	partial := where(func(name, wanted string) bool {
		return strings.Contains(strings.ToLower(name), strings.ToLower(wanted))
	})
	if len(partial) > 0 && q.ExactMatch == nil {
		return nil
	}
	return results
}

func listed(principals []rancher.Object) string {
	var entries []string
	for _, principal := range principals[:min(len(principals), maxListedPrincipals)] {
		entries = append(entries, fmt.Sprintf("%q (%s)", principal.String("name"), principal.String("id")))
	}
	if more := len(principals) - len(entries); more > 0 {
		entries = append(entries, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(entries, ", ")
}
