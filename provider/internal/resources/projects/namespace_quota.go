package projects

import (
	"context"
	"errors"
	"fmt"
	"reflect"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

func projectPath(id string) string { return rancher.Path("/v3/projects/%s", id) }

func hasQuota(project rancher.Object) bool {
	return len(limitsIn(project.Map("resourceQuota", "limit"))) > 0
}

// readProject finds the namespace's project. One without a quota is asked for once, however many namespaces it has.
func readProject(ctx context.Context, op *namespaceOp) (_ await.Status, err error) {
	args := &op.Args
	if !inProject(args.ProjectID) {
		return await.Done, nil
	}
	if project, err := op.Client.CachedGet(ctx, projectPath(args.ProjectID)); err == nil && !hasQuota(project) && args.ResourceQuota == nil {
		return await.Done, nil
	}
	args.project, err = op.Client.Get(ctx, projectPath(args.ProjectID))
	return await.Done, err
}

func (args NamespaceArgs) declaredLimits() rancher.Object {
	if args.ResourceQuota == nil {
		return nil
	}
	return onWire(args.ResourceQuota.Limit)
}

// validateShare only warns, since the same run may yet change the project's quota.
func validateShare(ctx context.Context, check *engine.Check[NamespaceArgs]) {
	client, ask := check.Server("projectId", "resourceQuota")
	if !ask || check.Args.ResourceQuota == nil {
		return
	}
	var project rancher.Object
	if inProject(check.Args.ProjectID) {
		var err error
		if project, err = client.CachedGet(ctx, projectPath(check.Args.ProjectID)); err != nil {
			return
		}
	}
	declared, total := check.Args.declaredLimits(), project.Map("resourceQuota", "limit")
	for _, key := range limitsIn(declared) {
		if !key.isIn(total) {
			check.Warn(sharePath(key), "has no effect, since the namespace is not in a project with such a quota; add it to the project's resourceQuota")
		}
	}
	for _, problem := range misfits(declared, total, nil, nil) {
		check.Warn(problem.Path, "%s", problem.Reason)
	}
}

func sharePath(key limitKey) string { return "resourceQuota.limit." + key.String() }

// misfits lists the limits that a project's total has no room for. Held is the part of used that is the namespace's own.
func misfits(wanted, total, used, held rancher.Object) (problems []shape.Problem) {
	for _, key := range limitsIn(wanted) {
		share, room := key.in(wanted), key.in(total)
		room.Sub(key.in(used))
		room.Add(key.in(held))
		if key.isIn(total) && share.Cmp(room) > 0 && share.Cmp(key.in(held)) > 0 {
			reason := fmt.Sprintf("%s is above what the project has left; the most is %s", &share, &room)
			problems = append(problems, shape.Problem{Path: sharePath(key), Reason: reason})
		}
	}
	return problems
}

// restoreDroppedLimits keeps a limit without effect from showing as drift. Rancher gives a share exactly the limits
// that its project has, so no write could bring one back.
func restoreDroppedLimits(declared, namespace rancher.Object) {
	share := namespace.Map("resourceQuota", "limit")
	if len(share) == 0 || verdict(namespace, "ResourceQuotaValidated") == nil {
		return
	}
	for _, key := range limitsIn(declared) {
		if !key.isIn(share) {
			key.copy(declared, share)
		}
	}
}

// restoreIdleShare does the same for a whole share, which Rancher removes whenever a project without a quota changes.
func restoreIdleShare(ctx context.Context, v *namespaceView) error {
	declared := v.Args.declaredLimits()
	if v.Phase != engine.Refreshing || len(declared) == 0 || len(v.Live.Map("resourceQuota", "limit")) > 0 {
		return nil
	}
	if id := v.State.ProjectID; inProject(id) {
		if project, err := v.Client.Get(ctx, projectPath(id)); err != nil || hasQuota(project) {
			return rancher.UnlessHidden(err)
		}
	}
	v.Live.Set(declared, "resourceQuota", "limit")
	v.SetLive(v.Live)
	return nil
}

// settleShare completes a new or changed quota from the project's default, and refuses one that Rancher
// would cut to zero without a word.
func settleShare(v *namespaceView, namespace rancher.Object) error {
	project, own, held := v.Args.project, namespace.Map("resourceQuota", "limit"), v.Live.Map("resourceQuota", "limit")
	if namespace.String("projectId") != v.Live.String("projectId") {
		own, held = nil, nil // a share of one project's quota does not move to another
	} else if reflect.DeepEqual(own, held) {
		return nil
	}
	if refusal(v.Live) != "" {
		held = nil
	}
	share, defaults, declared := rancher.Object{}, project.Map("namespaceDefaultResourceQuota", "limit"), v.Args.declaredLimits()
	for _, key := range limitsIn(defaults) {
		key.copy(defaults, share)
		key.copy(own, share)
	}
	for _, key := range limitsIn(declared) {
		key.copy(declared, share)
	}
	if namespace.Delete("resourceQuota"); len(share) > 0 {
		namespace.Set(share, "resourceQuota", "limit")
	}
	var errs []error
	for _, problem := range misfits(share, project.Map("resourceQuota", "limit"), project.Map("resourceQuota", "usedLimit"), held) {
		errs = append(errs, problem)
	}
	return errors.Join(errs...)
}

// verdict returns one of the conditions that Rancher keeps in an annotation of a namespace.
func verdict(namespace rancher.Object, condition string) rancher.Object {
	for _, entry := range annotationJSON(namespace, "cattle.io/status").List("Conditions") {
		if entry.String("Type") == condition {
			return entry
		}
	}
	return nil
}

// refusal says why Rancher has not granted a namespace its share, if it has not.
func refusal(namespace rancher.Object) string {
	if validated := verdict(namespace, "ResourceQuotaValidated"); validated.String("Status") == "False" {
		return validated.String("Message")
	}
	return ""
}

// shareIsInForce catches namespaces that are made at once, and fit the project only one by one.
func shareIsInForce(_ context.Context, v *namespaceView) (await.Status, error) {
	// The verdict on a quota that has just changed is still the old one.
	changed := v.Phase == engine.Updating && (v.Args.ProjectID != v.OldArgs.ProjectID || !reflect.DeepEqual(v.Args.ResourceQuota, v.OldArgs.ResourceQuota))
	switch why := refusal(v.Live); {
	case !hasQuota(v.Args.project) || changed:
	case why != "":
		return await.Status{}, fmt.Errorf("resourceQuota: Rancher has not granted it: %s", why)
	case verdict(v.Live, "ResourceQuotaInit").String("Status") != "True":
		return await.Pending("waiting for Rancher to apply the quota"), nil
	}
	return await.Done, nil
}
