package core

import (
	"cmp"
	"net/http"
	"strconv"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

func steveType(k *kinds.Kind) string {
	return strings.TrimPrefix(k.Group+"."+strings.ToLower(k.Name), ".")
}

// steve serves /v1.
func (c *Call) steve() (Answer, error) {
	if len(c.Path) == 1 {
		return OK(object{"type": "collection", "resourceType": "apiRoot", "data": []any{}})
	}
	r := kinds.Ref{Cluster: c.Cluster, Kind: c.FindKind(c.Cluster, func(k *kinds.Kind) bool {
		return c.Path[1] == steveType(k) || c.Path[1] == strings.TrimPrefix(k.Group+"."+k.Plural, ".")
	})}
	if r.Kind == nil || !c.rancher.guard.KnowsOf(c, r) {
		return Answer{}, Verbatim(404, nil)
	}
	rest := c.Path[2:]
	if r.Kind.Is(kinds.Namespaced) && len(rest) > 0 {
		r.Namespace, rest = rest[0], rest[1:]
	}
	if len(rest) > 0 {
		r.Name = rest[0]
	}
	if c.Query.Has("action") || c.Query.Has("link") {
		return c.steveAction(r)
	}
	if r.Name == "" && c.Method == http.MethodGet {
		return c.steveList(r)
	}
	return c.steveObject(r)
}

func (c *Call) steveAction(r kinds.Ref) (Answer, error) {
	o, err := c.Fetch("get", r)
	if err != nil {
		return Answer{}, err
	}
	name := c.Query.Get("link")
	if c.Method == http.MethodPost {
		name = c.Query.Get("action")
	}
	for _, controller := range c.controllers[r.Kind] {
		if controller.Action != nil {
			return controller.Action(c, r, o, name)
		}
	}
	return Answer{}, InvalidAction(name)
}

func (c *Call) steveObject(r kinds.Ref) (Answer, error) {
	for _, key := range []string{"id", "type", "links", "actions", "metadata.state", "metadata.fields", "metadata.relationships"} {
		tree.Set(c.Body, key, nil)
	}
	tree.Set(c.Body, "type", c.Body["_type"])
	delete(c.Body, "_type")
	status := http.StatusOK
	var o object
	var err error
	switch c.Method {
	case http.MethodPost:
		if r.Kind.Is(kinds.Namespaced) {
			r.Namespace = cmp.Or(r.Namespace, tree.NamespaceOf(c.Body))
		}
		status = http.StatusCreated
		o, err = c.post(r, c.Body)
	case http.MethodPut, http.MethodPatch:
		if c.Method == http.MethodPut && tree.Str(c.Body, "metadata.resourceVersion") == "" {
			return Answer{}, Refuse(500, "ServerError", "metadata.resourceVersion is required for update")
		}
		o, err = c.modify(r)
	case http.MethodDelete:
		o, err = c.discard(r, c.DryRun())
	default:
		o, err = c.Fetch("get", r)
	}
	if o == nil {
		return Answer{Status: http.StatusNoContent}, err
	}
	return Answer{Status: status, Body: steveView(r, o)}, nil
}

func steveView(r kinds.Ref, o object) object {
	v := tree.Clone(o)
	tree.Set(v, "_type", o["type"])
	v["id"], v["type"], v["links"] = r.Of(o).ID("/"), steveType(r.Kind), object{}
	tree.Set(v, "metadata.state", steveState(r.Kind, o))
	for _, c := range tree.Children(v, "status.conditions") {
		flagCondition(r.Kind, c)
	}
	return v
}

// steveList honours filter, pagesize and page, and shows only what the caller may read.
func (c *Call) steveList(r kinds.Ref) (Answer, error) {
	data := []object{}
	for _, o := range c.List(r) {
		if steveMatches(o, c.Query["filter"]) && c.Authorize("get", r.Of(o)) == nil {
			data = append(data, o)
		}
	}
	body := object{"type": "collection", "resourceType": steveType(r.Kind), "count": len(data)}
	if size := c.number("pagesize"); size > 0 {
		body["pages"] = (len(data) + size - 1) / size
		from := min(max(c.number("page")-1, 0)*size, len(data))
		data = data[from:min(from+size, len(data))]
	}
	for i, o := range data {
		data[i] = steveView(r, o)
	}
	body["data"], body["revision"] = data, strconv.FormatInt(c.revision, 10)
	return OK(body)
}

func steveMatches(o object, filters []string) bool {
	for _, filter := range filters {
		path, want, _ := strings.Cut(filter, "=")
		got := tree.Str(o, path)
		if key, isLabel := strings.CutPrefix(path, "metadata.labels["); isLabel {
			got = tree.Label(o, strings.TrimSuffix(key, "]"))
		}
		if got != strings.Trim(want, `"'`) {
			return false
		}
	}
	return true
}
