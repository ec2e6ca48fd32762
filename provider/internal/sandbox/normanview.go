package sandbox

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/fields"
)

// view returns an object as Norman shows it.
func (c *call) view(t *normanType, o object) object {
	id := t.kind.all().of(o).id(":")
	self := c.origin + "/v3/" + t.name + "s/" + id
	born, _ := time.Parse(time.RFC3339, str(o, "metadata.creationTimestamp"))
	v := object{
		"id": id, "type": t.name, "baseType": t.name, "uuid": get(o, "metadata.uid"),
		"created": get(o, "metadata.creationTimestamp"), "createdTS": born.UnixMilli(),
		"links": object{"self": self, "update": self, "remove": self},
	}
	for _, f := range fields.Of(t.name) {
		present(v, f, get(o, t.path(f)))
	}
	showMetadata(o, v)
	if t.stateful {
		v["state"], v["transitioning"], v["transitioningMessage"] = summarize(o)
	}
	for action := range t.actions {
		branch(v, "actions")[action] = self + "?action=" + action
	}
	if t.read != nil {
		t.read(c, o, v)
	}
	return v
}

// showMetadata copies what is left of the metadata. Annotations that stand for fields are hidden.
func showMetadata(o, v object) {
	set(v, "labels", get(o, "metadata.labels"))
	set(v, "annotations", get(o, "metadata.annotations"))
	maps.DeleteFunc(child(v, "annotations"), func(key string, _ any) bool {
		return slices.Contains(fieldAnnotations, key)
	})
	v["creatorId"] = child(o, "metadata.annotations")[creatorKey]
	set(v, "ownerReferences", get(o, "metadata.ownerReferences"))
	set(v, "removed", get(o, "metadata.deletionTimestamp"))
}

const (
	displayNameKey = "field.cattle.io/name"
	descriptionKey = "field.cattle.io/description"
	projectKey     = "field.cattle.io/projectId"
	quotaKey       = "field.cattle.io/resourceQuota"
	limitsKey      = "field.cattle.io/containerDefaultResourceLimit"
)

var fieldAnnotations = []string{creatorKey, displayNameKey, descriptionKey, projectKey, quotaKey, limitsKey}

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
	case asObject(value) != nil && fields.Of(typ) != nil:
		shown := object{"type": "/v3/schemas/" + typ}
		for _, f := range fields.Of(typ) {
			present(shown, f, asObject(value)[f.Name])
		}
		return shown
	}
	return copyOf(value)
}

func (c *call) normanList(t *normanType, r ref) (reply, error) {
	filters := c.filters(t)
	all := slices.DeleteFunc(c.list(r), func(o object) bool {
		return t.owns != nil && !t.owns(c, o) ||
			slices.ContainsFunc(filters, func(passes func(object) bool) bool { return !passes(o) }) ||
			c.authorize("get", r.of(o)) != nil
	})
	limit := cmp.Or(c.number("limit"), 1000)
	if limit < 0 || limit > 10000 {
		limit = 10000
	}
	data, marker := c.page(all, anything, c.query.Get("marker"), limit)
	for i, o := range data {
		data[i] = c.view(t, o)
	}
	pagination := object{"limit": c.pageSize(limit), "total": len(all)}
	if marker != "" {
		query := maps.Clone(c.query)
		query.Set("marker", marker)
		pagination["partial"], pagination["next"] = true, c.origin+c.request.URL.EscapedPath()+"?"+query.Encode()
	}
	return ok(object{"type": "collection", "resourceType": t.name, "pagination": pagination, "data": data})
}

// filters reads ?field=value, with the modifiers _ne, _in and _notin. An unknown filter is ignored.
func (c *call) filters(t *normanType) []func(object) bool {
	var filters []func(object) bool
	for key, wanted := range c.query {
		name, modifier, _ := strings.Cut(key, "_")
		f, known := fields.Find(t.name, name)
		if !known && !slices.Contains([]string{"id", "uuid", "state", "creatorId"}, name) {
			continue
		}
		path := t.path(f)
		filters = append(filters, func(o object) bool {
			value := get(o, path)
			if !known || path == "" || f.Type == "bool" {
				value = c.view(t, o)[name]
			}
			text, isText := value.(string)
			if !isText && value != nil {
				text = toJSON(value)
			}
			return slices.Contains(wanted, text) != (modifier == "ne" || modifier == "notin")
		})
	}
	return filters
}

// schema serves /v3/schemas/<id>. A driver's schemas exist while it is active.
func (c *call) schema(id string) (reply, error) {
	if driver, dynamic := driverOf(id); dynamic {
		if id = strings.ToLower(id); !c.driverActive(driver) {
			id = ""
		}
	}
	if fields.Of(id) == nil {
		return reply{}, refuse(404, "NotFound", "failed to find %s", c.path[len(c.path)-1])
	}
	described := object{}
	for _, f := range fields.Of(id) {
		typ := strings.NewReplacer("bool", "boolean", "[]string", "array[string]", "{}string", "map[string]").Replace(f.Type)
		if f.WriteOnly {
			typ = "password"
		}
		field := object{"type": typ, "create": !f.ReadOnly, "update": !f.ReadOnly && !f.Fixed, "required": f.Required}
		set(field, "default", f.Default)
		described[f.Name] = field
	}
	return ok(object{"id": id, "type": "schema", "baseType": "schema", "resourceFields": described})
}
