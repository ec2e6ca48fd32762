package core

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/fields"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// View returns an object as Norman shows it.
func (c *Call) View(t *NormanType, o tree.Object) tree.Object {
	id := t.Kind.All().Of(o).ID(":")
	self := c.Origin + "/v3/" + t.Name + "s/" + id
	born, _ := time.Parse(time.RFC3339, tree.Str(o, "metadata.creationTimestamp"))
	v := object{
		"id": id, "type": t.Name, "baseType": t.Name, "uuid": tree.Get(o, "metadata.uid"),
		"created": tree.Get(o, "metadata.creationTimestamp"), "createdTS": born.UnixMilli(),
		"links": object{"self": self, "update": self, "remove": self},
	}
	for _, f := range fields.Of(t.Name) {
		present(v, f, tree.Get(o, t.path(f)))
	}
	showMetadata(o, v)
	if t.Stateful {
		v["state"], v["transitioning"], v["transitioningMessage"] = normanState(o)
	}
	for action := range t.Actions {
		tree.Branch(v, "actions")[action] = self + "?action=" + action
	}
	if t.Read != nil {
		t.Read(c, o, v)
	}
	return v
}

// showMetadata copies what is left of the metadata. Annotations that stand for fields are hidden.
func showMetadata(o, v object) {
	tree.Set(v, "labels", tree.Get(o, "metadata.labels"))
	tree.Set(v, "annotations", tree.Get(o, "metadata.annotations"))
	maps.DeleteFunc(tree.Child(v, "annotations"), func(key string, _ any) bool {
		return slices.Contains(fieldAnnotations, key)
	})
	v["creatorId"] = tree.Child(o, "metadata.annotations")[CreatorKey]
	tree.Set(v, "ownerReferences", tree.Get(o, "metadata.ownerReferences"))
	tree.Set(v, "removed", tree.Get(o, "metadata.deletionTimestamp"))
}

// The annotations that stand for Norman fields.
const (
	DisplayNameKey = "field.cattle.io/name"
	DescriptionKey = "field.cattle.io/description"
	ProjectKey     = "field.cattle.io/projectId"
	QuotaKey       = "field.cattle.io/resourceQuota"
	LimitsKey      = "field.cattle.io/containerDefaultResourceLimit"
)

var fieldAnnotations = []string{CreatorKey, DisplayNameKey, DescriptionKey, ProjectKey, QuotaKey, LimitsKey}

// present adds one field to a view.
func present(v object, f fields.Field, value any) {
	switch {
	case f.WriteOnly:
	case value != nil && (value != "" || f.Type != "ref"):
		v[f.Name] = typed(f.Type, value)
	case f.Type == "ref":
		v[f.Name] = nil
	case f.Default != nil:
		v[f.Name] = f.Default
	}
}

// typed copies a value, and marks each nested object with its type, except inside a map.
func typed(typ string, value any) any {
	switch list, isList := value.([]any); {
	case isList && strings.HasPrefix(typ, "[]"):
		shown := make([]any, len(list))
		for i, item := range list {
			shown[i] = typed(typ[2:], item)
		}
		return shown
	case tree.AsObject(value) != nil && fields.Of(typ) != nil:
		shown := object{"type": "/v3/schemas/" + typ}
		for _, f := range fields.Of(typ) {
			present(shown, f, tree.AsObject(value)[f.Name])
		}
		return shown
	}
	return tree.CopyOf(value)
}

func (c *Call) normanList(t *NormanType, r kinds.Ref) (Answer, error) {
	filters := c.filters(t)
	all := slices.DeleteFunc(c.List(r), func(o object) bool {
		return t.Owns != nil && !t.Owns(c, o) ||
			slices.ContainsFunc(filters, func(passes func(object) bool) bool { return !passes(o) }) ||
			c.Authorize("get", r.Of(o)) != nil
	})
	limit := cmp.Or(c.number("limit"), 1000)
	if limit < 0 || limit > 10000 {
		limit = 10000
	}
	data, marker := c.page(all, tree.Anything, c.Query.Get("marker"), limit)
	for i, o := range data {
		data[i] = c.View(t, o)
	}
	pagination := object{"limit": c.pageSize(limit), "total": len(all)}
	if marker != "" {
		query := maps.Clone(c.Query)
		query.Set("marker", marker)
		pagination["partial"], pagination["next"] = true, c.Origin+c.Request.URL.EscapedPath()+"?"+query.Encode()
	}
	return OK(object{"type": "collection", "resourceType": t.Name, "pagination": pagination, "data": data})
}

// filters reads ?field=value, with the modifiers _ne, _in and _notin. An unknown filter is ignored.
func (c *Call) filters(t *NormanType) []func(object) bool {
	var filters []func(object) bool
	for key, wanted := range c.Query {
		name, modifier, _ := strings.Cut(key, "_")
		f, known := fields.Find(t.Name, name)
		if !known && !slices.Contains([]string{"id", "uuid", "state", "creatorId"}, name) {
			continue
		}
		path := t.path(f)
		filters = append(filters, func(o object) bool {
			value := tree.Get(o, path)
			if !known || path == "" || f.Type == "bool" {
				value = c.View(t, o)[name]
			}
			text, isText := value.(string)
			if !isText && value != nil {
				text = tree.ToJSON(value)
			}
			return slices.Contains(wanted, text) != (modifier == "ne" || modifier == "notin")
		})
	}
	return filters
}
