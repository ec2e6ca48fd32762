package auth

import (
	"net/http"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// directory is who an enabled authentication provider knows.
var directory = map[string][]string{"user": {"alice", "bob"}, "group": {"admins", "ops", "ops-admin"}}

// principals serves /v3/principals: the caller's own, one by ID, or a search by the start of a name.
func principals(c *core.Call, id []string) (core.Answer, error) {
	all := allPrincipals(c)
	if len(id) > 0 {
		if i := slices.IndexFunc(all, tree.Has("id", id[0])); i >= 0 && knownToCaller(c, all[i]) {
			return core.OK(all[i])
		}
		return core.Answer{}, core.Refuse(404, "NotFound", "principal %s not found", id[0])
	}
	name, wanted := strings.ToLower(tree.Str(c.Body, "name")), tree.Str(c.Body, "principalType")
	return core.OK(object{"type": "collection", "resourceType": "principal", "data": slices.DeleteFunc(all, func(p object) bool {
		if c.Method == http.MethodGet {
			return !tree.Flag(p, "me")
		}
		starts := func(field string) bool { return strings.HasPrefix(strings.ToLower(tree.Str(p, field)), name) }
		return wanted != "" && p["principalType"] != wanted || !starts("name") && !starts("loginName")
	})})
}

// knownToCaller asks only the provider of the caller's token, and the local one (Rancher, pkg/auth/providers/providers.go, GetPrincipal).
func knownToCaller(c *core.Call, principal object) bool {
	return principal["provider"] == kinds.Local || principal["provider"] == c.Token["authProvider"]
}

func allPrincipals(c *core.Call) []object {
	all := []object{}
	add := func(id, provider, principalType, name, login string) {
		all = append(all, object{
			"id": id, "type": "principal", "baseType": "principal", "provider": provider, "principalType": principalType,
			"name": name, "loginName": login, "me": id == "local://"+c.User, "memberOf": false, "creatorId": nil,
		})
	}
	for _, user := range c.List(kinds.Users.All()) {
		if login := tree.Str(user, "username"); login != "" {
			add("local://"+tree.NameOf(user), kinds.Local, "user", tree.Str(user, "displayName"), login)
		}
	}
	for _, config := range c.List(authConfigs.All()) {
		if provider := tree.NameOf(config); tree.Flag(config, "enabled") && provider != kinds.Local {
			for _, principalType := range []string{"user", "group"} {
				for _, name := range directory[principalType] {
					add(provider+"_"+principalType+"://"+name, provider, principalType, name, name)
				}
			}
		}
	}
	return all
}
