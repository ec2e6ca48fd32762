package fleet

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"slices"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// failureGrace is how long a failure must last. Fleet retries a refused spec, polls every 15 seconds, and takes
// about as long to replace the failed job of an older spec.
const failureGrace = 30 * time.Second

// Goal says what Await waits for.
type Goal struct {
	// OnlyFetched ends the wait once the bundles are made.
	OnlyFetched bool
	// TargetsProperty is where the program has its targets, for warnings to name.
	TargetsProperty string
	// OldSpec is the spec from before an update. Only where a GitRepo's commits came from matters.
	OldSpec rancher.Object
}

// Deploys reports whether Await knows a kind.
func Deploys(group, kind string) bool {
	return group == apiGroup && (kind == "GitRepo" || kind == "HelmOp")
}

// Await waits until the GitRepo or HelmOp that op has written is deployed. Their own status cannot tell: it says
// Ready before any work has begun, and goes on describing the old spec after an update. Their bundles can.
func Await[A, S any](ctx context.Context, op *engine.Op[A, S], goal Goal) error {
	r := &rollout{Goal: goal, task: op.Task, client: op.Client, workspace: op.Live.String("metadata", "namespace"), source: helmOp{}}
	if op.Live.String("kind") == "GitRepo" {
		r.source = newGitSource(op.Live, goal.OldSpec)
	}
	look := op.Shows(func(ctx context.Context, v *engine.View[A, S]) (await.Status, error) { return r.look(ctx, v.Live) })
	return op.Wait(ctx, func(ctx context.Context) (await.Status, error) {
		status, err := look(ctx)
		if watch := status.Watch; watch != nil {
			status.Watch = func(ctx context.Context) await.Notifier { return partialWatch{watch(ctx), r} }
		}
		return status, err
	})
}

// A source is a kind that Fleet makes bundles from.
type source interface {
	// noun is what messages call it, and bundleLabel the label in which its bundles have its name.
	noun() string
	bundleLabel() string
	// isRead tells whether Fleet has done all that it does for this spec before the bundles are right.
	isRead(ctx context.Context, client rancher.Reader, owner rancher.Object) (await.Status, error)
	// isCurrent tells a bundle of this spec from one of an older.
	isCurrent(owner, bundle rancher.Object) bool
}

// rollout is one wait. The owner is its GitRepo or HelmOp.
type rollout struct {
	Goal
	source
	task      *engine.Task
	client    rancher.Reader
	workspace string

	failingSince time.Time
	// ownerWillTell is set while nothing can end the wait without a change in the owner.
	ownerWillTell bool
}

// partialWatch has the wait poll while it depends on what the watch of the owner does not show.
type partialWatch struct {
	await.Notifier
	rollout *rollout
}

func (w partialWatch) Live() bool { return w.rollout.ownerWillTell && w.Notifier.Live() }

func (r *rollout) look(ctx context.Context, owner rancher.Object) (await.Status, error) {
	r.ownerWillTell = false
	if failure := failureOf(owner); failure != "" {
		if r.failingSince = cmp.Or(r.failingSince, time.Now()); time.Since(r.failingSince) >= failureGrace {
			return await.Status{}, fmt.Errorf("the %s cannot be deployed: %s", r.noun(), failure)
		}
		return await.Pending("waiting for Fleet to try the %s again", r.noun()).Because(failure), nil
	}
	r.failingSince = time.Time{}
	if status, err := r.isRead(ctx, r.client, owner); err != nil || !status.Done {
		return status, err
	}
	own := url.Values{"labelSelector": {r.bundleLabel() + "=" + owner.String("metadata", "name")}}
	bundles, err := r.client.List(ctx, rancher.Query(inFleet("Bundle", r.workspace, "").CollectionPath(), own))
	if rancher.IsForbidden(err) {
		return r.withoutBundles(ctx, owner), nil
	} else if err != nil {
		return await.Status{}, err
	}
	bundles = slices.DeleteFunc(bundles, func(bundle rancher.Object) bool { return bundle.Get("metadata", "deletionTimestamp") != nil })
	if len(bundles) == 0 || slices.ContainsFunc(bundles, func(bundle rancher.Object) bool { return !r.isCurrent(owner, bundle) }) {
		return await.Pending("waiting for Fleet to make the bundles of the %s", r.noun()), nil
	}
	return r.areDeployed(ctx, owner, bundles), nil
}

// failureOf says why Fleet cannot use a GitRepo or HelmOp. Stalled alone says nothing: a good poll leaves it set.
func failureOf(owner rancher.Object) string {
	for _, name := range []string{"Accepted", "GitPolling", "Polled"} {
		condition := owner.Condition(name)
		if condition.String("status") == "False" {
			return cmp.Or(condition.String("message"), name+" is False")
		}
	}
	if owner.String("status", "gitJobStatus") == "Failed" {
		return cmp.Or(owner.Condition("Stalled").String("message"), "its job has failed")
	}
	return ""
}

func (r *rollout) stopsAtBundles(owner rancher.Object) bool {
	return r.OnlyFetched || owner.Bool("spec", "paused")
}

// withoutBundles goes by the owner's own status, which is all that some users may read.
func (r *rollout) withoutBundles(ctx context.Context, owner rancher.Object) await.Status {
	if !r.stopsAtBundles(owner) && !showsReady(owner) {
		return progress(owner)
	}
	r.task.Warn(ctx, fmt.Sprintf("Fleet may still be deploying the %s: it takes the right to list the bundles in %s to tell.", r.noun(), r.workspace))
	return await.Done
}

func (r *rollout) areDeployed(ctx context.Context, owner rancher.Object, bundles []rancher.Object) await.Status {
	var desired, ready int64
	for _, bundle := range bundles {
		// A bundle whose targets Fleet cannot work out says so in Ready, and stays at its old generation.
		if condition := bundle.Condition("Ready"); !bundle.IsReconciled() {
			if r.stopsAtBundles(owner) && condition.String("status") == "False" && condition.String("reason") == "Error" {
				return await.Done
			}
			return await.Pending("waiting for Fleet to find the clusters of %s", bundle.String("metadata", "name")).Because(condition.String("message"))
		}
		desired, ready = desired+bundle.Int("status", "summary", "desiredReady"), ready+bundle.Int("status", "summary", "ready")
	}
	// The outputs are the owner's, whose counts follow some seconds later.
	counted := owner.Int("status", "summary", "desiredReady") == desired && owner.Int("status", "summary", "ready") == ready
	switch {
	case desired == 0 && counted:
		r.warnOfNoTargets(ctx, owner)
		return await.Done
	case desired > 0 && r.stopsAtBundles(owner), ready == desired && counted && showsReady(owner):
		return await.Done
	case ready < desired && r.passesOverPaused(ctx, bundles):
		return await.Done
	}
	if r.ownerWillTell = counted; !counted {
		return await.Pending("%d of %d deployments ready", ready, desired)
	}
	return progress(owner)
}

func showsReady(owner rancher.Object) bool {
	return owner.Condition("Ready").String("status") == "True" && owner.Int("status", "readyClusters") >= owner.Int("status", "desiredReadyClusters")
}

func progress(owner rancher.Object) await.Status {
	return await.Pending("%d of %d clusters ready", owner.Int("status", "readyClusters"), owner.Int("status", "desiredReadyClusters")).
		Because(owner.Condition("Ready").String("message"))
}
