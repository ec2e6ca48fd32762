package sandbox

import (
	"net/http"
	"slices"
	"strconv"
	"strings"

	jsonpatch "github.com/evanphx/json-patch/v5"
	"sigs.k8s.io/yaml"
)

// kubernetes serves /api and /apis.
func (c *call) kubernetes() (reply, error) {
	group, rest := "", c.path[1:]
	switch {
	case c.path[0] == "version":
		return ok(kubeVersion(c.get(clusters.named(c.cluster))))
	case c.path[0] != "api" && c.path[0] != "apis":
		return ok("ok")
	case c.path[0] == "apis" && len(rest) > 0:
		group, rest = rest[0], rest[1:]
	}
	if len(rest) < 2 {
		return c.discover(group, rest)
	}
	version, rest := rest[0], rest[1:]
	r := ref{cluster: c.cluster}
	if len(rest) > 2 && rest[0] == "namespaces" && rest[2] != "status" {
		r.namespace, rest = rest[1], rest[2:]
	}
	r.kind = c.findKind(c.cluster, func(k *kind) bool {
		return k.plural == rest[0] && k.group == group && slices.Contains(c.versions(k), version)
	})
	if r.kind == nil || len(rest) > 3 || r.namespace != "" && !r.kind.is(namespaced) {
		return reply{}, errNoPage
	}
	if len(rest) == 1 {
		return c.kubeCollection(r)
	}
	r.name = rest[1]
	if len(rest) == 3 {
		return c.subresource(r, rest[2])
	}
	return c.kubeObject(r)
}

func (c *call) dryRun() bool { return c.query.Has("dryRun") || c.body["dryRun"] != nil }

func (c *call) kubeCollection(r ref) (reply, error) {
	switch {
	case c.method == http.MethodGet:
		return c.kubeList(r)
	case c.method == http.MethodPost && (r.namespace != "" || !r.kind.is(namespaced)):
		o, err := c.post(r, c.body)
		return reply{status: http.StatusCreated, body: o}, err
	}
	return reply{}, refuse(405, "MethodNotAllowed", "the server does not allow this method on the requested resource")
}

func (c *call) post(r ref, o object) (object, error) {
	if err := c.authorize("create", r); err != nil {
		return nil, err
	}
	if r.kind.custom() && c.api == kubernetes && o["kind"] == nil {
		return nil, refuse(400, "BadRequest", "Object 'Kind' is missing in the request")
	}
	if namespace := namespaceOf(o); namespace != "" && r.kind.is(namespaced) && namespace != r.namespace {
		return nil, refuse(400, "BadRequest", "the namespace of the provided object does not match the namespace sent on the request")
	}
	if r.kind == extKubeconfigs {
		return c.createKubeconfig(o)
	}
	return c.create(&write{ref: r, user: c.user, obj: o, dryRun: c.dryRun()})
}

func (c *call) kubeObject(r ref) (reply, error) {
	var o object
	var err error
	switch c.method {
	case http.MethodGet:
		o, err = c.fetch("get", r)
	case http.MethodPut, http.MethodPatch:
		o, err = c.modify(r)
	case http.MethodDelete:
		if o, err = c.discard(r, c.dryRun()); o == nil {
			o = object{
				"apiVersion": "v1", "kind": "Status", "metadata": object{}, "status": "Success", "details": notFound(r).details,
			}
		}
	default:
		err = notAllowed(c.method)
	}
	return reply{status: http.StatusOK, body: o}, err
}

// modify serves PUT and PATCH.
func (c *call) modify(r ref) (object, error) {
	old, err := c.fetch("patch", r)
	applying := strings.HasPrefix(c.request.Header.Get("Content-Type"), "application/apply-patch")
	if applying {
		if err := yaml.Unmarshal(c.raw, &c.body); err != nil {
			return nil, refuse(400, "BadRequest", "error decoding YAML: %v", err)
		}
		if c.get(r) == nil && c.authorize("patch", r) == nil {
			return c.post(r, c.body)
		}
	}
	if err != nil {
		return nil, err
	}
	o, err := c.patched(r, old)
	if err != nil {
		return nil, err
	}
	return c.update(&write{ref: r, user: c.user, old: old, obj: o, dryRun: c.dryRun()})
}

// patched returns the object that the request asks for. Apply and strategic patches act as merge patches.
func (c *call) patched(r ref, old object) (object, error) {
	if c.method == http.MethodPut {
		if r.kind.custom() && str(c.body, "metadata.resourceVersion") == "" {
			return nil, invalid(r, "metadata.resourceVersion", "Invalid value: 0: must be specified for an update")
		}
		return c.body, nil
	}
	switch contentType := c.request.Header.Get("Content-Type"); {
	case strings.Contains(contentType, "json-patch"):
		patch, err := jsonpatch.DecodePatch(c.raw)
		if err != nil {
			return nil, refuse(400, "BadRequest", "%v", err)
		}
		text, err := patch.Apply([]byte(toJSON(old)))
		if err != nil {
			return nil, refuse(422, "Invalid", "%v", err)
		}
		return fromJSON(string(text)), nil
	case !strings.Contains(contentType, "-patch+") && c.api == kubernetes:
		return nil, refuse(415, "UnsupportedMediaType", "the body of the request was in an unknown format - accepted "+
			"media types include: application/json-patch+json, application/merge-patch+json, application/apply-patch+yaml")
	}
	return mergePatch(clone(old), c.body), nil
}

func (c *call) subresource(r ref, name string) (reply, error) {
	old, err := c.fetch("get", r)
	switch {
	case err != nil:
		return reply{}, err
	case name == "log" && r.kind == pods:
		return ok(annotation(old, podLogKey))
	case name != "status" || !r.kind.is(hasStatus):
		return reply{}, errNoPage
	case c.method == http.MethodGet:
		return ok(old)
	}
	o, err := c.patched(r, old)
	if err != nil {
		return reply{}, err
	}
	return ok(c.edit(r, func(stored object) { set(stored, "status", o["status"]) }))
}

func (c *call) kubeList(r ref) (reply, error) {
	matches, only, err := c.selector()
	if err != nil {
		return reply{}, err
	}
	r.name = only
	if err := c.authorize("list", r); err != nil {
		return reply{}, err
	}
	if watch, _ := strconv.ParseBool(c.query.Get("watch")); watch {
		return c.watch(r, matches)
	}
	page, next := c.page(c.list(r), matches, c.query.Get("continue"), c.number("limit"))
	meta := object{"resourceVersion": strconv.FormatInt(c.revision, 10)}
	if next != "" {
		meta["continue"] = next
	}
	return ok(object{"apiVersion": r.kind.apiVersion(), "kind": r.kind.name + "List", "metadata": meta, "items": page})
}
