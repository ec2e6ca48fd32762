package grants

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

const usersPath = "/v3/users"

// A person is every spelling of one user, and the groups that they are in.
type person struct{ names, groups []subject }

func personOf(user rancher.Object) person {
	p := person{names: []subject{{byUser, user.String("id")}}}
	for _, principal := range user.Strings("principalIds") {
		p.names = append(p.names, subject{byUserPrincipal, principal})
	}
	return p
}

func (p person) holds(b binding) bool    { return slices.ContainsFunc(p.names, b.isFor) }
func (p person) inherits(b binding) bool { return slices.ContainsFunc(p.groups, b.isFor) }

// caller returns the user that the provider acts as.
func caller(ctx context.Context, client rancher.Reader) (person, error) {
	users, err := client.List(ctx, usersPath+"?me=true")
	if err != nil {
		return person{}, err
	}
	if len(users) != 1 {
		return person{}, errors.New("the server does not say which user the provider acts as, whose own bindings must stay")
	}
	me := personOf(users[0])
	if !slices.ContainsFunc(users[0].Strings("principalIds"), func(id string) bool { return !strings.HasPrefix(id, localPrincipal) }) {
		return me, nil
	}
	principals, err := client.List(ctx, "/v3/principals") // the caller's own: the user, and their groups
	for _, id := range rancher.Pluck(principals, "id") {
		me.groups = append(me.groups, subject{byGroupPrincipal, id})
	}
	return me, err
}

// groupsOf returns the groups that Rancher last saw a user in. It keeps no record of one who never logged in.
func groupsOf(ctx context.Context, client rancher.Reader, userID string) (groups []subject, err error) {
	record, err := client.Get(ctx, engine.Management("UserAttribute", userID).ObjectPath())
	if rancher.IsNotFound(err) {
		return nil, nil
	}
	for provider := range record.Map("GroupPrincipals") {
		for _, id := range rancher.Pluck(record.List("GroupPrincipals", provider, "Items"), "metadata", "name") {
			groups = append(groups, subject{byGroupPrincipal, id})
		}
	}
	return groups, err
}

// knownUsers lists users for their names. One who may not see them gets by with IDs.
func knownUsers(ctx context.Context, client rancher.Reader) (map[string]rancher.Object, error) {
	users, err := client.List(ctx, usersPath)
	byID := map[string]rancher.Object{}
	for _, user := range users {
		byID[user.String("id")] = user
	}
	if rancher.IsForbidden(err) {
		return byID, nil
	}
	return byID, err
}
