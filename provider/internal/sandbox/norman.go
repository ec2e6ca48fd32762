package sandbox

import (
	"cmp"
	"encoding/json"
	"net/http"
	"strings"
)

// normanType shows a Kubernetes kind under /v3.
type normanType struct {
	name string // The schema's ID, which is also the key into package fields.
	kind *kind
	// prefix starts a generated name.
	prefix string
	// root is "spec." where writable fields live there. Read-only ones are then under status.
	root string
	// paths says where the fields live that are not at root+name. An empty path leaves the field to read and write.
	paths map[string]string
	// stateful types show state and transitioning.
	stateful bool

	// owns picks this type's objects where several types share a kind.
	owns func(c *call, o object) bool
	// read completes the view of an object.
	read func(c *call, o, view object)
	// write completes a creation or an update, after the fields in the input were copied. It may refuse.
	write func(c *call, in object, w *write) error
	// post, put and remove replace the usual handling.
	post        func(c *call) (reply, error)
	put, remove func(c *call, r ref) (reply, error)
	// actions answer POST ?action=. The ref has no name for an action on the collection.
	actions map[string]func(c *call, r ref) (reply, error)
}

// norman serves /v3.
func (c *call) norman() (reply, error) {
	rest := c.path[1:]
	if len(rest) == 0 {
		return ok(object{"type": "apiRoot", "baseType": "apiRoot", "apiVersion": object{"path": "/v3", "version": "v3"}})
	}
	scope := ""
	if len(rest) > 2 {
		scope = strings.TrimSuffix(strings.ToLower(rest[0]), "s") + "/"
		if err := c.enter(scope, rest[1]); err != nil {
			return reply{}, err
		}
		rest = rest[2:]
	}
	collection := strings.TrimSuffix(strings.ToLower(rest[0]), "s") + "s"
	switch collection {
	case "schemas":
		return c.schema(rest[len(rest)-1])
	case "principals":
		return c.principals(rest[1:])
	}
	t := c.types[scope+collection]
	if t == nil {
		return reply{}, refuse(404, "NotFound", "failed to find schema %s", rest[0])
	}
	if len(c.raw) > 0 && !json.Valid(c.raw) {
		return reply{}, refuse(422, "InvalidBodyContent", "Failed to parse body")
	}
	r := t.kind.all().in(c.cluster)
	if len(rest) > 1 {
		r.name = rest[1]
		if namespace, name, found := strings.Cut(rest[1], ":"); found && t.kind.is(namespaced) {
			r.namespace, r.name = namespace, name
		}
	}
	return c.normanCall(t, r)
}

// enter resolves the cluster or project that a path starts with.
func (c *call) enter(scope, id string) (err error) {
	switch scope {
	case "cluster/":
		c.cluster = id
		return c.reach(id)
	case "project/":
		c.project, err = c.fetch("get", projectRef(id))
		return err
	}
	return errNoPage
}

func (c *call) normanCall(t *normanType, r ref) (reply, error) {
	if t.kind == secrets {
		c.locateSecret(t, &r)
	}
	if o := c.get(r); o != nil && t.owns != nil && !t.owns(c, o) {
		return reply{}, notFound(r)
	}
	switch one := r.name != ""; {
	case c.method == http.MethodPost && c.query.Has("action"):
		if action := t.actions[c.query.Get("action")]; action != nil {
			return action(c, r)
		}
		return reply{}, refuse(422, "InvalidAction", "Invalid action: %s", c.query.Get("action"))
	case c.method == http.MethodGet && !one:
		return c.normanList(t, r)
	case c.method == http.MethodGet:
		return c.show(t, r)
	case c.method == http.MethodPost && !one && t.post != nil:
		return t.post(c)
	case c.method == http.MethodPost && !one:
		return c.normanCreate(t, r)
	case c.method == http.MethodPut && one && t.put != nil:
		return t.put(c, r)
	case c.method == http.MethodPut && one:
		return c.normanUpdate(t, r, c.body)
	case c.method == http.MethodDelete && one && t.remove != nil:
		return t.remove(c, r)
	case c.method == http.MethodDelete && one:
		return c.normanDelete(t, r)
	}
	return reply{}, notAllowed(c.method)
}

func (c *call) show(t *normanType, r ref) (reply, error) {
	o, err := c.fetch("get", r)
	if err != nil {
		return reply{}, err
	}
	return ok(c.view(t, o))
}

func (c *call) normanCreate(t *normanType, r ref) (reply, error) {
	in, err := accept(t.name, c.body, true)
	if err != nil {
		return reply{}, err
	}
	w := &write{ref: r, user: c.user, obj: object{}}
	for _, which := range []string{"labels", "annotations"} {
		for key, value := range child(c.body, which) {
			branch(w.obj, "metadata."+which)[key] = strings.TrimSpace(asString(value))
		}
	}
	setLabel(w.obj, "cattle.io/creator", "norman")
	annotate(w.obj, creatorKey, c.user)
	set(w.obj, "metadata.generateName", cmp.Or(t.prefix, strings.ToLower(t.name)+"-"))
	if err := c.transcribe(t, in, w); err != nil {
		return reply{}, err
	}
	if err := c.authorize("create", w.ref); err != nil {
		return reply{}, err
	}
	o, err := c.create(w)
	if err != nil {
		return reply{}, err
	}
	return created(c.view(t, o))
}

func (c *call) normanUpdate(t *normanType, r ref, body object) (reply, error) {
	old, err := c.fetch("update", r)
	if err != nil {
		return reply{}, err
	}
	in, err := accept(t.name, body, false)
	if err != nil {
		return reply{}, err
	}
	w := &write{ref: r, user: c.user, old: old, obj: clone(old)}
	mergeMetadata(w.obj, "labels", child(body, "labels"))
	mergeMetadata(w.obj, "annotations", child(body, "annotations"))
	if err := c.transcribe(t, in, w); err != nil {
		return reply{}, err
	}
	o, err := c.update(w)
	if err != nil {
		return reply{}, err
	}
	return ok(c.view(t, o))
}

func (c *call) normanDelete(t *normanType, r ref) (reply, error) {
	o, err := c.discard(r, false)
	if err != nil {
		return reply{}, err
	}
	if o == nil {
		return noContent()
	}
	return ok(c.view(t, o))
}
