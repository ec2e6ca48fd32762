package sandbox

import (
	"net/http"
	"slices"
	"strings"
)

// directory is who an enabled authentication provider knows.
var directory = map[string][]string{"user": {"alice", "bob"}, "group": {"admins", "ops", "ops-admin"}}

// principals serves /v3/principals: the caller's own, one by ID, or a search by the start of a name.
func (c *call) principals(id []string) (reply, error) {
	all := c.allPrincipals()
	if len(id) > 0 {
		if i := slices.IndexFunc(all, has("id", id[0])); i >= 0 {
			return ok(all[i])
		}
		return reply{}, refuse(404, "NotFound", "principal %s not found", id[0])
	}
	name, wanted := strings.ToLower(str(c.body, "name")), str(c.body, "principalType")
	return ok(object{"type": "collection", "resourceType": "principal", "data": slices.DeleteFunc(all, func(p object) bool {
		if c.method == http.MethodGet {
			return !flag(p, "me")
		}
		starts := func(field string) bool { return strings.HasPrefix(strings.ToLower(str(p, field)), name) }
		return wanted != "" && p["principalType"] != wanted || !starts("name") && !starts("loginName")
	})})
}

func (c *call) allPrincipals() []object {
	all := []object{}
	add := func(id, provider, principalType, name, login string) {
		all = append(all, object{
			"id": id, "type": "principal", "baseType": "principal", "provider": provider, "principalType": principalType,
			"name": name, "loginName": login, "me": id == "local://"+c.user, "memberOf": false, "creatorId": nil,
		})
	}
	for _, user := range c.list(users.all()) {
		if login := str(user, "username"); login != "" {
			add("local://"+nameOf(user), local, "user", str(user, "displayName"), login)
		}
	}
	for _, config := range c.list(authConfigs.all()) {
		if provider := nameOf(config); flag(config, "enabled") && provider != local {
			for _, principalType := range []string{"user", "group"} {
				for _, name := range directory[principalType] {
					add(provider+"_"+principalType+"://"+name, provider, principalType, name, name)
				}
			}
		}
	}
	return all
}
