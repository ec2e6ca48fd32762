package core

import (
	"cmp"
	"encoding/json"
	"net/http"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// NormanType shows a Kubernetes kind under /v3.
type NormanType struct {
	Name string // The schema's ID, which is also the key into package fields.
	Kind *kinds.Kind
	// Scope is "cluster" or "project" for a type whose path starts with one.
	Scope string
	// Prefix starts a generated name.
	Prefix string
	// Root is "spec." where writable fields live there. Read-only ones are then under status.
	Root string
	// Paths says where the fields live that are not at root+name. An empty path leaves the field to read and write.
	Paths map[string]string
	// Stateful types show state and transitioning.
	Stateful bool

	// Locate narrows a ref to where the type's objects live.
	Locate func(c *Call, r kinds.Ref) kinds.Ref
	// Owns picks this type's objects where several types share a kind.
	Owns func(c *Call, o object) bool
	// Read completes the view of an object.
	Read func(c *Call, o, view object)
	// Write completes a creation or an update, after the fields in the input were copied. It may refuse.
	Write func(c *Call, in object, w *Write) error
	// Post, put and remove replace the usual handling.
	Post        func(c *Call) (Answer, error)
	Put, Remove func(c *Call, r kinds.Ref) (Answer, error)
	// Actions answer POST ?action=. The ref has no name for an action on the collection.
	Actions map[string]func(c *Call, r kinds.Ref) (Answer, error)
}

// Type returns a type of no scope by its name, or nil.
func (s *Server) Type(name string) *NormanType { return s.rancher.types["/"+strings.ToLower(name)+"s"] }

// norman serves /v3.
func (c *Call) norman() (Answer, error) {
	rest := c.Path[1:]
	if len(rest) == 0 {
		return OK(object{"type": "apiRoot", "baseType": "apiRoot", "apiVersion": object{"path": "/v3", "version": "v3"}})
	}
	scope := ""
	if len(rest) > 2 {
		scope = strings.TrimSuffix(strings.ToLower(rest[0]), "s")
		if err := c.enter(scope, rest[1]); err != nil {
			return Answer{}, err
		}
		rest = rest[2:]
	}
	collection := strings.TrimSuffix(strings.ToLower(rest[0]), "s") + "s"
	if serve := c.rancher.collections[collection]; serve != nil {
		return serve(c, rest[1:])
	}
	t := c.rancher.types[scope+"/"+collection]
	if t == nil {
		return Answer{}, Refuse(404, "NotFound", "failed to find schema %s", rest[0])
	}
	if len(c.raw) > 0 && !json.Valid(c.raw) {
		return Answer{}, Refuse(422, "InvalidBodyContent", "Failed to parse body")
	}
	r := t.Kind.All().In(c.Cluster)
	if len(rest) > 1 {
		r.Name = rest[1]
		if namespace, name, found := strings.Cut(rest[1], ":"); found && t.Kind.Is(kinds.Namespaced) {
			r.Namespace, r.Name = namespace, name
		}
	}
	return c.normanCall(t, r)
}

// enter resolves the cluster or project that a path starts with.
func (c *Call) enter(scope, id string) (err error) {
	switch scope {
	case "cluster":
		c.Cluster = id
		return c.reach(id)
	case "project":
		c.Project, err = c.Fetch("get", kinds.Project(id))
		return err
	}
	return ErrNoPage
}

func (c *Call) normanCall(t *NormanType, r kinds.Ref) (Answer, error) {
	if t.Locate != nil {
		r = t.Locate(c, r)
	}
	if o := c.Get(r); o != nil && t.Owns != nil && !t.Owns(c, o) {
		return Answer{}, NotFound(r)
	}
	switch one := r.Name != ""; {
	case c.Method == http.MethodPost && c.Query.Has("action"):
		if action := t.Actions[c.Query.Get("action")]; action != nil {
			return action(c, r)
		}
		return Answer{}, InvalidAction(c.Query.Get("action"))
	case c.Method == http.MethodGet && !one:
		return c.normanList(t, r)
	case c.Method == http.MethodGet:
		return c.Show(t, r)
	case c.Method == http.MethodPost && !one && t.Post != nil:
		return t.Post(c)
	case c.Method == http.MethodPost && !one:
		return c.normanCreate(t, r)
	case c.Method == http.MethodPut && one && t.Put != nil:
		return t.Put(c, r)
	case c.Method == http.MethodPut && one:
		return c.NormanUpdate(t, r, c.Body)
	case c.Method == http.MethodDelete && one && t.Remove != nil:
		return t.Remove(c, r)
	case c.Method == http.MethodDelete && one:
		return c.NormanDelete(t, r)
	}
	return Answer{}, NotAllowed(c.Method)
}

// Show answers with an object as Norman shows it.
func (c *Call) Show(t *NormanType, r kinds.Ref) (Answer, error) {
	o, err := c.Fetch("get", r)
	if err != nil {
		return Answer{}, err
	}
	return OK(c.View(t, o))
}

func (c *Call) normanCreate(t *NormanType, r kinds.Ref) (Answer, error) {
	in, err := Accept(t.Name, c.Body, true)
	if err != nil {
		return Answer{}, err
	}
	w := &Write{Ref: r, User: c.User, Obj: object{}}
	for _, which := range []string{"labels", "annotations"} {
		for key, value := range tree.Child(c.Body, which) {
			tree.Branch(w.Obj, "metadata."+which)[key] = strings.TrimSpace(tree.AsString(value))
		}
	}
	tree.SetLabel(w.Obj, "cattle.io/creator", "norman")
	tree.Annotate(w.Obj, CreatorKey, c.User)
	tree.Set(w.Obj, "metadata.generateName", cmp.Or(t.Prefix, strings.ToLower(t.Name)+"-"))
	if err := c.transcribe(t, in, w); err != nil {
		return Answer{}, err
	}
	if err := c.Authorize("create", w.Ref); err != nil {
		return Answer{}, err
	}
	o, err := c.create(w)
	if err != nil {
		return Answer{}, err
	}
	return Created(c.View(t, o))
}

// NormanUpdate is the usual handling of a PUT.
func (c *Call) NormanUpdate(t *NormanType, r kinds.Ref, body tree.Object) (Answer, error) {
	old, err := c.Fetch("update", r)
	if err != nil {
		return Answer{}, err
	}
	in, err := Accept(t.Name, body, false)
	if err != nil {
		return Answer{}, err
	}
	w := &Write{Ref: r, User: c.User, Old: old, Obj: tree.Clone(old)}
	mergeMetadata(w.Obj, "labels", tree.Child(body, "labels"))
	mergeMetadata(w.Obj, "annotations", tree.Child(body, "annotations"))
	if err := c.transcribe(t, in, w); err != nil {
		return Answer{}, err
	}
	o, err := c.update(w)
	if err != nil {
		return Answer{}, err
	}
	return OK(c.View(t, o))
}

// NormanDelete is the usual handling of a DELETE.
func (c *Call) NormanDelete(t *NormanType, r kinds.Ref) (Answer, error) {
	o, err := c.discard(r, false)
	if err != nil {
		return Answer{}, err
	}
	if o == nil {
		return noContent()
	}
	return OK(c.View(t, o))
}
