package sandbox

import (
	"cmp"
	"net/http"
	"strconv"
	"strings"
)

func steveType(k *kind) string { return strings.TrimPrefix(k.group+"."+strings.ToLower(k.name), ".") }

// steve serves /v1.
func (c *call) steve() (reply, error) {
	if len(c.path) == 1 {
		return ok(object{"type": "collection", "resourceType": "apiRoot", "data": []any{}})
	}
	if c.method == http.MethodPost && strings.Join(c.path, "/") == "v1/harvester/kubeconfig" {
		return c.harvesterKubeconfig()
	}
	r := ref{cluster: c.cluster, kind: c.findKind(c.cluster, func(k *kind) bool {
		return c.path[1] == steveType(k) || c.path[1] == strings.TrimPrefix(k.group+"."+k.plural, ".")
	})}
	if r.kind == nil || !c.knowsOf(r) {
		return reply{}, verbatim(404, nil)
	}
	rest := c.path[2:]
	if r.kind.is(namespaced) && len(rest) > 0 {
		r.namespace, rest = rest[0], rest[1:]
	}
	if len(rest) > 0 {
		r.name = rest[0]
	}
	if c.query.Has("action") || c.query.Has("link") {
		return c.chartCall(r)
	}
	if r.name == "" && c.method == http.MethodGet {
		return c.steveList(r)
	}
	return c.steveObject(r)
}

func (c *call) steveObject(r ref) (reply, error) {
	for _, key := range []string{"id", "type", "links", "actions", "metadata.state", "metadata.fields", "metadata.relationships"} {
		set(c.body, key, nil)
	}
	set(c.body, "type", c.body["_type"])
	delete(c.body, "_type")
	status := http.StatusOK
	var o object
	var err error
	switch c.method {
	case http.MethodPost:
		if r.kind.is(namespaced) {
			r.namespace = cmp.Or(r.namespace, namespaceOf(c.body))
		}
		status = http.StatusCreated
		o, err = c.post(r, c.body)
	case http.MethodPut, http.MethodPatch:
		if c.method == http.MethodPut && str(c.body, "metadata.resourceVersion") == "" {
			return reply{}, refuse(500, "ServerError", "metadata.resourceVersion is required for update")
		}
		o, err = c.modify(r)
	case http.MethodDelete:
		o, err = c.discard(r, c.dryRun())
	default:
		o, err = c.fetch("get", r)
	}
	if o == nil {
		return reply{status: http.StatusNoContent}, err
	}
	return reply{status: status, body: steveView(r, o)}, nil
}

func steveView(r ref, o object) object {
	v := clone(o)
	set(v, "_type", o["type"])
	v["id"], v["type"], v["links"] = r.of(o).id("/"), steveType(r.kind), object{}
	state, transitioning, message := summarize(o)
	set(v, "metadata.state", object{
		"name": state, "message": message, "transitioning": transitioning == "yes", "error": transitioning == "error",
	})
	return v
}

// steveList honours filter, pagesize and page, and shows only what the caller may read.
func (c *call) steveList(r ref) (reply, error) {
	data := []object{}
	for _, o := range c.list(r) {
		if steveMatches(o, c.query["filter"]) && c.authorize("get", r.of(o)) == nil {
			data = append(data, o)
		}
	}
	body := object{"type": "collection", "resourceType": steveType(r.kind), "count": len(data)}
	if size := c.number("pagesize"); size > 0 {
		body["pages"] = (len(data) + size - 1) / size
		from := min(max(c.number("page")-1, 0)*size, len(data))
		data = data[from:min(from+size, len(data))]
	}
	for i, o := range data {
		data[i] = steveView(r, o)
	}
	body["data"], body["revision"] = data, strconv.FormatInt(c.revision, 10)
	return ok(body)
}

func steveMatches(o object, filters []string) bool {
	for _, filter := range filters {
		path, want, _ := strings.Cut(filter, "=")
		got := str(o, path)
		if key, isLabel := strings.CutPrefix(path, "metadata.labels["); isLabel {
			got = label(o, strings.TrimSuffix(key, "]"))
		}
		if got != strings.Trim(want, `"'`) {
			return false
		}
	}
	return true
}
