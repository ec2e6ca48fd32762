package core

import (
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// discover serves /api, /apis, a group, and a group's version.
func (c *Call) discover(group string, rest []string) (Answer, error) {
	switch {
	case len(rest) == 1:
		return c.resourceList(group, rest[0])
	case group == "" && c.Path[0] == "apis" && !strings.HasSuffix(c.Request.URL.Path, "/"):
		return Answer{}, Verbatim(307, `<a href="/apis/">Temporary Redirect</a>.`)
	case c.Path[0] == "api":
		return OK(object{"kind": "APIVersions", "versions": []string{"v1"}})
	}
	var groups []object
	for _, k := range c.kinds {
		if k.Group == "" || !c.serves(c.Cluster, k) || slices.ContainsFunc(groups, tree.Has("name", k.Group)) {
			continue
		}
		var versions []object
		for _, v := range c.versions(k) {
			versions = append(versions, object{"groupVersion": k.Group + "/" + v, "version": v})
		}
		groups = append(groups, object{
			"apiVersion": "v1", "kind": "APIGroup", "name": k.Group, "versions": versions, "preferredVersion": versions[0],
		})
	}
	if group == "" {
		return OK(object{"apiVersion": "v1", "kind": "APIGroupList", "groups": groups})
	}
	if i := slices.IndexFunc(groups, tree.Has("name", group)); i >= 0 {
		return OK(groups[i])
	}
	return Answer{}, ErrNoPage
}

func (c *Call) resourceList(group, version string) (Answer, error) {
	var resources []object
	for _, k := range c.kinds {
		if k.Group != group || !slices.Contains(c.versions(k), version) || !c.serves(c.Cluster, k) {
			continue
		}
		add := func(name string, verbs ...string) {
			resources = append(resources, object{
				"name": name, "singularName": strings.ToLower(k.Name), "kind": k.Name, "namespaced": k.Is(kinds.Namespaced), "verbs": verbs,
			})
		}
		add(k.Plural, "create", "delete", "get", "list", "patch", "update", "watch")
		if k.Is(kinds.HasStatus) {
			add(k.Plural+"/status", "get", "patch", "update")
		}
	}
	if resources == nil {
		return Answer{}, ErrNoPage
	}
	return OK(object{
		"apiVersion": "v1", "kind": "APIResourceList", "resources": resources,
		"groupVersion": strings.TrimPrefix(group+"/"+version, "/"),
	})
}
