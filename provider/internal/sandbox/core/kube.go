package core

import (
	"net/http"
	"slices"
	"strconv"
	"strings"

	jsonpatch "github.com/evanphx/json-patch/v5"
	"sigs.k8s.io/yaml"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// kubernetes serves /api and /apis.
func (c *Call) kubernetes() (Answer, error) {
	group, rest := "", c.Path[1:]
	switch {
	case c.Path[0] == "version":
		return OK(tree.Child(c.Get(kinds.Clusters.Named(c.Cluster)), "status.version"))
	case c.Path[0] != "api" && c.Path[0] != "apis":
		return OK("ok")
	case c.Path[0] == "apis" && len(rest) > 0:
		group, rest = rest[0], rest[1:]
	}
	if len(rest) < 2 {
		return c.discover(group, rest)
	}
	version, rest := rest[0], rest[1:]
	r := kinds.Ref{Cluster: c.Cluster}
	if len(rest) > 2 && rest[0] == "namespaces" && rest[2] != "status" {
		r.Namespace, rest = rest[1], rest[2:]
	}
	r.Kind = c.FindKind(c.Cluster, func(k *kinds.Kind) bool {
		return k.Plural == rest[0] && k.Group == group && slices.Contains(c.versions(k), version)
	})
	if r.Kind == nil || len(rest) > 3 || r.Namespace != "" && !r.Kind.Is(kinds.Namespaced) {
		return Answer{}, ErrNoPage
	}
	if len(rest) == 1 {
		return c.kubeCollection(r)
	}
	r.Name = rest[1]
	if len(rest) == 3 {
		return c.subresource(r, rest[2])
	}
	return c.kubeObject(r)
}

// DryRun reports whether the request asks that nothing be stored.
func (c *Call) DryRun() bool { return c.Query.Has("dryRun") || c.Body["dryRun"] != nil }

func (c *Call) kubeCollection(r kinds.Ref) (Answer, error) {
	switch {
	case c.Method == http.MethodGet:
		return c.kubeList(r)
	case c.Method == http.MethodPost && (r.Namespace != "" || !r.Kind.Is(kinds.Namespaced)):
		o, err := c.post(r, c.Body)
		return Answer{Status: http.StatusCreated, Body: o}, err
	}
	return Answer{}, Refuse(405, "MethodNotAllowed", "the server does not allow this method on the requested resource")
}

func (c *Call) post(r kinds.Ref, o object) (object, error) {
	if err := c.Authorize("create", r); err != nil {
		return nil, err
	}
	if r.Kind.Custom() && c.API == Kubernetes && o["kind"] == nil {
		return nil, Refuse(400, "BadRequest", "Object 'Kind' is missing in the request")
	}
	if namespace := tree.NamespaceOf(o); namespace != "" && r.Kind.Is(kinds.Namespaced) && namespace != r.Namespace {
		return nil, Refuse(400, "BadRequest", "the namespace of the provided object does not match the namespace sent on the request")
	}
	for _, controller := range c.controllers[r.Kind] {
		if controller.Create != nil {
			return controller.Create(c, o)
		}
	}
	return c.create(&Write{Ref: r, User: c.User, Obj: o, DryRun: c.DryRun()})
}

func (c *Call) kubeObject(r kinds.Ref) (Answer, error) {
	var o object
	var err error
	switch c.Method {
	case http.MethodGet:
		o, err = c.Fetch("get", r)
	case http.MethodPut, http.MethodPatch:
		o, err = c.modify(r)
	case http.MethodDelete:
		if o, err = c.discard(r, c.DryRun()); o == nil {
			o = object{
				"apiVersion": "v1", "kind": "Status", "metadata": object{}, "status": "Success", "details": NotFound(r).details,
			}
		}
	default:
		err = NotAllowed(c.Method)
	}
	return Answer{Status: http.StatusOK, Body: o}, err
}

// modify serves PUT and PATCH.
func (c *Call) modify(r kinds.Ref) (object, error) {
	old, err := c.Fetch("patch", r)
	applying := strings.HasPrefix(c.Request.Header.Get("Content-Type"), "application/apply-patch")
	if applying {
		if err := yaml.Unmarshal(c.raw, &c.Body); err != nil {
			return nil, Refuse(400, "BadRequest", "error decoding YAML: %v", err)
		}
		if c.Get(r) == nil && c.Authorize("patch", r) == nil {
			return c.post(r, c.Body)
		}
	}
	if err != nil {
		return nil, err
	}
	o, err := c.patched(r, old)
	if err != nil {
		return nil, err
	}
	return c.update(&Write{Ref: r, User: c.User, Old: old, Obj: o, DryRun: c.DryRun()})
}

// patched returns the object that the request asks for. Apply and strategic patches act as merge patches.
func (c *Call) patched(r kinds.Ref, old object) (object, error) {
	if c.Method == http.MethodPut {
		if r.Kind.Custom() && tree.Str(c.Body, "metadata.resourceVersion") == "" {
			return nil, Invalid(r, "metadata.resourceVersion", "Invalid value: 0: must be specified for an update")
		}
		return c.Body, nil
	}
	switch contentType := c.Request.Header.Get("Content-Type"); {
	case strings.Contains(contentType, "json-patch"):
		patch, err := jsonpatch.DecodePatch(c.raw)
		if err != nil {
			return nil, Refuse(400, "BadRequest", "%v", err)
		}
		text, err := patch.Apply([]byte(tree.ToJSON(old)))
		if err != nil {
			return nil, Refuse(422, "Invalid", "%v", err)
		}
		return tree.FromJSON(string(text)), nil
	case !strings.Contains(contentType, "-patch+") && c.API == Kubernetes:
		return nil, Refuse(415, "UnsupportedMediaType", "the body of the request was in an unknown format - accepted "+
			"media types include: application/json-patch+json, application/merge-patch+json, application/apply-patch+yaml")
	}
	return tree.MergePatch(tree.Clone(old), c.Body), nil
}

func (c *Call) subresource(r kinds.Ref, name string) (Answer, error) {
	old, err := c.Fetch("get", r)
	if err != nil {
		return Answer{}, err
	}
	for _, controller := range c.controllers[r.Kind] {
		if serve := controller.Subresources[name]; serve != nil {
			return serve(old)
		}
	}
	switch {
	case name != "status" || !r.Kind.Is(kinds.HasStatus):
		return Answer{}, ErrNoPage
	case c.Method == http.MethodGet:
		return OK(old)
	}
	o, err := c.patched(r, old)
	if err != nil {
		return Answer{}, err
	}
	return OK(c.Edit(r, func(stored object) { tree.Set(stored, "status", o["status"]) }))
}

func (c *Call) kubeList(r kinds.Ref) (Answer, error) {
	matches, only, err := c.selector()
	if err != nil {
		return Answer{}, err
	}
	r.Name = only
	if err := c.Authorize("list", r); err != nil {
		return Answer{}, err
	}
	if watch, _ := strconv.ParseBool(c.Query.Get("watch")); watch {
		return c.watch(r, matches)
	}
	page, next := c.page(c.List(r), matches, c.Query.Get("continue"), c.number("limit"))
	meta := object{"resourceVersion": strconv.FormatInt(c.revision, 10)}
	if next != "" {
		meta["continue"] = next
	}
	return OK(object{"apiVersion": r.Kind.APIVersion(), "kind": r.Kind.Name + "List", "metadata": meta, "items": page})
}
