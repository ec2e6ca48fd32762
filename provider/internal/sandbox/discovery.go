package sandbox

import (
	"slices"
	"strings"
)

// discover serves /api, /apis, a group, and a group's version.
func (c *call) discover(group string, rest []string) (reply, error) {
	switch {
	case len(rest) == 1:
		return c.resourceList(group, rest[0])
	case group == "" && c.path[0] == "apis" && !strings.HasSuffix(c.request.URL.Path, "/"):
		return reply{}, verbatim(307, `<a href="/apis/">Temporary Redirect</a>.`)
	case c.path[0] == "api":
		return ok(object{"kind": "APIVersions", "versions": []string{"v1"}})
	}
	var groups []object
	for _, k := range c.kinds {
		if k.group == "" || !c.serves(c.cluster, k) || slices.ContainsFunc(groups, has("name", k.group)) {
			continue
		}
		var versions []object
		for _, v := range c.versions(k) {
			versions = append(versions, object{"groupVersion": k.group + "/" + v, "version": v})
		}
		groups = append(groups, object{
			"apiVersion": "v1", "kind": "APIGroup", "name": k.group, "versions": versions, "preferredVersion": versions[0],
		})
	}
	if group == "" {
		return ok(object{"apiVersion": "v1", "kind": "APIGroupList", "groups": groups})
	}
	if i := slices.IndexFunc(groups, has("name", group)); i >= 0 {
		return ok(groups[i])
	}
	return reply{}, errNoPage
}

func (c *call) resourceList(group, version string) (reply, error) {
	var resources []object
	for _, k := range c.kinds {
		if k.group != group || !slices.Contains(c.versions(k), version) || !c.serves(c.cluster, k) {
			continue
		}
		add := func(name string, verbs ...string) {
			resources = append(resources, object{
				"name": name, "singularName": strings.ToLower(k.name), "kind": k.name, "namespaced": k.is(namespaced), "verbs": verbs,
			})
		}
		add(k.plural, "create", "delete", "get", "list", "patch", "update", "watch")
		if k.is(hasStatus) {
			add(k.plural+"/status", "get", "patch", "update")
		}
	}
	if resources == nil {
		return reply{}, errNoPage
	}
	return ok(object{
		"apiVersion": "v1", "kind": "APIResourceList", "resources": resources,
		"groupVersion": strings.TrimPrefix(group+"/"+version, "/"),
	})
}
