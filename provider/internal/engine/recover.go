package engine

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

const (
	// replyWait is how long a create that is under way may go on after Ctrl-C or a timeout.
	replyWait = 15 * time.Second
	// lateArrival is how long an object that Rancher names is looked for before its create is repeated.
	lateArrival = 2 * time.Second
	// clockSlack covers timestamps and Date headers, which are in whole seconds.
	clockSlack = 2 * time.Second
	// maxLostReplies ends a create whose replies never come.
	maxLostReplies = 5
)

// Outlast returns a context that ends a little after ctx, so that a write under way can report its ID.
func Outlast(ctx context.Context) (context.Context, context.CancelFunc) {
	lasting, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(replyWait, cancel) })
	return lasting, func() { stop(); cancel() }
}

// creation is the POST of one object, over all its attempts.
type creation[A, S any] struct {
	op          *Op[A, S]
	api         API
	object      rancher.Object
	started     time.Time
	lostReplies int
}

func (c *creation[A, S]) post(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	ctx, stop := Outlast(ctx)
	defer stop()
	reply, err := c.send(ctx)
	if err == nil {
		c.created(reply)
		return nil
	}
	// A 500 may follow the write, and a clash may be with our own earlier attempt.
	if rancher.IsUncertain(err) {
		c.lostReplies++
	} else if rancher.StatusOf(err) != http.StatusInternalServerError && (c.lostReplies == 0 || !rancher.IsAlreadyExists(err)) {
		return err
	}
	found, findErr := c.findOurs(ctx, rancher.IsUncertain(err))
	switch {
	case findErr != nil:
		return fmt.Errorf("%s; it may have been created, but looking for it failed too: %s", err.Error(), findErr.Error())
	case found != nil:
		c.op.Recovered = true
		c.created(found)
		return nil
	}
	return err
}

func (c *creation[A, S]) send(ctx context.Context) (rancher.Object, error) {
	defer c.op.Session.expectReply(c.api.CollectionPath())()
	reply, err := c.op.Client.Post(ctx, c.api.CollectionPath(), c.object)
	if err == nil {
		c.op.Session.claim(c.api.at(reply).ObjectPath())
	}
	return reply, err
}

func (c *creation[A, S]) created(object rancher.Object) {
	c.op.graceEnds = time.Now().Add(grace)
	c.op.Saw(object)
}

func (c *creation[A, S]) worthRepeating(err error) bool {
	return rancher.IsUncertain(err) && c.lostReplies < maxLostReplies
}

// findOurs looks for an object that holds what we sent, is as new as our first attempt, and is not
// another resource's. Where Rancher picks the name a repeat could make a twin, so it looks for a while.
func (c *creation[A, S]) findOurs(ctx context.Context, patiently bool) (ours rancher.Object, err error) {
	giveUp := time.Now().Add(lateArrival)
	err = await.Until(ctx, func(ctx context.Context) (await.Status, error) {
		candidates, err := c.candidates(ctx)
		if err := c.op.Session.awaitReplies(ctx, c.api.CollectionPath()); err != nil {
			return await.Status{}, err
		}
		since := c.op.Client.Now().Add(-time.Since(c.started) - clockSlack)
		for _, candidate := range candidates {
			if !c.api.createdAt(candidate).Before(since) && c.op.holds(candidate, c.kept()) && c.op.Session.claim(c.api.at(candidate).ObjectPath()) {
				ours = candidate
				break
			}
		}
		return await.Status{Done: ours != nil || c.api.named() || !patiently || time.Now().After(giveUp)}, err
	})
	return ours, err
}

// kept is the inputs that identify our object. Rancher edits or drops the rest, such as a token's
// labels and lifetime, so only required inputs, names and descriptions count.
func (c *creation[A, S]) kept() property.Map {
	kept := property.Map{}
	for _, field := range c.op.resource.inputs().Fields {
		if !field.Optional || field.AutoName || field.Replace && !field.Computed || field.Name == "description" || isReference(field.Name) {
			kept = kept.Set(field.Name, c.op.Inputs.Get(field.Name))
		}
	}
	return kept
}

func (c *creation[A, S]) candidates(ctx context.Context) ([]rancher.Object, error) {
	if !c.api.named() {
		return c.op.Client.List(ctx, rancher.Query(c.api.CollectionPath(), c.api.listFilter(c.object)))
	}
	object, err := c.op.Client.Get(ctx, c.api.ObjectPath())
	// To a standard user, an object that is missing or very new is forbidden. A repeat is safe either way.
	if rancher.IsNotFound(err) || rancher.IsForbidden(err) {
		return nil, nil
	}
	return []rancher.Object{object}, err
}

// rivalID returns the import ID of the object that holds our name, if it can be told.
func (c *creation[A, S]) rivalID(ctx context.Context) string {
	r, parts := c.op.resource, c.op.idParts()
	if norman, isNorman := c.api.(Norman); isNorman && !norman.named() {
		wanted := property.Map{}
		for _, name := range r.Unique {
			wanted = wanted.Set(name, c.op.Inputs.Get(name))
		}
		if wanted.Len() == 0 {
			wanted = c.kept()
		}
		rivals, err := r.Find(ctx, overlay(c.op.locals(), wanted))
		if err != nil || len(rivals) != 1 {
			return ""
		}
		parts = rivals[0].idParts()
	} else if isNorman {
		parts = parts.Set(normanID, property.New(norman.ID))
	}
	return r.importID(parts)
}
