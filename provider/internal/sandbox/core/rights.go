package core

import (
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// AdminID is the ID of the user admin.
const AdminID = "user-admin"

// grant is a creator's right to their own object.
type grant struct {
	user string
	kinds.Ref
}

// GrantCreator lets a standard user at their new object after the settle time. Until then it is 403.
func (s *Server) GrantCreator(w *Write) {
	if w.Old == nil && w.User != "" && w.User != AdminID {
		s.Later(func() { s.granted[grant{w.User, w.Ref}] = true })
	}
}

// Created reports whether the caller has a creator's right to an object.
func (c *Call) Created(r kinds.Ref) bool { return c.granted[grant{c.User, r}] }

// Authorize refuses what the caller may not do.
func (c *Call) Authorize(verb string, r kinds.Ref) error {
	return c.rancher.guard.Authorize(c, verb, r)
}

// OwnRule returns what a kind's [Controller.Allows] says, if it has one.
func (c *Call) OwnRule(verb string, r kinds.Ref) (allowed, found bool) {
	for _, controller := range c.controllers[r.Kind] {
		if controller.Allows != nil {
			return controller.Allows(c, verb, r), true
		}
	}
	return false, false
}

// Fetch returns an object that the caller may use in that way.
func (c *Call) Fetch(verb string, r kinds.Ref) (tree.Object, error) {
	if err := c.Authorize(verb, r); err != nil {
		return nil, err
	}
	if o := c.Get(r); o != nil {
		return o, nil
	}
	return nil, NotFound(r)
}
