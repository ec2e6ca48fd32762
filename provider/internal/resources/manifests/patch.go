package manifests

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/disruption"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/patches"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// projectKey is the annotation that puts a namespace in a project, and the label that Rancher derives from it.
const projectKey = "field.cattle.io/projectId"

// PatchArgs declares some fields of a Kubernetes object that exists.
type PatchArgs struct {
	// ClusterID is the cluster, such as `local` or a ClusterV2's `clusterV1Id`. One that is still being
	// provisioned is waited for.
	ClusterID string `pulumi:"clusterId" provider:"replaceOnChanges" wire:"-"`
	// APIVersion is the kind's group and version, such as `v1` or `apps/v1`.
	APIVersion string `pulumi:"apiVersion" provider:"replaceOnChanges" wire:"-"`
	// Kind is the kind of object, such as `ServiceAccount`.
	Kind string `pulumi:"kind" provider:"replaceOnChanges" wire:"-"`
	// Namespace is the namespace of the object. It is required if its kind has one.
	Namespace string `pulumi:"namespace,optional" provider:"replaceOnChanges" wire:"-"`
	// Name is the object's name in Kubernetes.
	Name string `pulumi:"name" provider:"replaceOnChanges" wire:"-"`
	// Body holds the fields to set, under `spec`, `data` and the like. Maps are merged key by key, and a list is
	// set whole. A Secret's body is secret.
	Body map[string]any `pulumi:"body,optional" wire:"."`
	// Labels are the labels to set.
	Labels map[string]string `pulumi:"labels,optional" wire:"metadata.labels"`
	// Annotations are the annotations to set. On a Namespace, a Project's ID in `field.cattle.io/projectId` puts it in that project.
	Annotations map[string]string `pulumi:"annotations,optional" wire:"metadata.annotations"`
	engine.Disruptive
}

// PatchState is the declared fields as the cluster holds them.
type PatchState struct {
	PatchArgs
	patches.Loan
	// Plural is the kind's name in the API's paths, such as `serviceaccounts`.
	Plural string `pulumi:"plural" wire:"-"`
}

type (
	patchView = engine.View[PatchArgs, PatchState]
	patchOp   = engine.Op[PatchArgs, PatchState]
)

// ManifestPatch sets some fields of a Kubernetes object that something else has made. A field gets its earlier
// value back when the program drops it, or the resource is deleted. The object itself is never deleted or marked.
var ManifestPatch = engine.Resource[PatchArgs, PatchState]{
	Name:   "ManifestPatch",
	Import: engine.NoImport("it has no object of its own, so declare it and run up"),
	Unique: []string{},
	API: func(_ string, object PatchState) engine.API {
		return engine.Kube{
			Cluster: object.ClusterID, APIVersion: object.APIVersion, Kind: object.Kind, Plural: object.Plural,
			Namespace: object.Namespace, Name: object.Name,
		}
	},
	Needs:    []engine.Need[PatchArgs, PatchState]{{Met: objectExists, Patience: kindWait}},
	Validate: validatePatch,
	// A replacement on the same object would otherwise take the old one's values for the earlier ones.
	Plan:     func(plan *engine.Plan[PatchArgs, PatchState]) { plan.DeleteFirst = true },
	FromWire: observePatch,
	ToWire:   writePatch,
	Read: func(ctx context.Context, v *patchView) error {
		defer patches.Narrow(v)
		return orKindGone(ctx, v, v.Fetch(ctx))
	},
	// The write is in Finish, so that state has the earlier values however it ends.
	Create: beginPatch,
	Update: fetchPatched,
	Finish: finishPatch,
	Delete: deletePatch,
	Feeds:  disruption.FeedsOfObject[PatchArgs, PatchState],
}

func (p PatchArgs) object() ManifestArgs {
	return ManifestArgs{ClusterID: p.ClusterID, APIVersion: p.APIVersion, Kind: p.Kind, Namespace: p.Namespace, Name: p.Name, Body: p.Body}
}

func (p PatchArgs) isNamespace() bool { return p.APIVersion == "v1" && p.Kind == "Namespace" }

func lacksNamespace(served rancher.Object, object PatchArgs) error {
	if served.Bool("namespaced") && object.Namespace == "" {
		return shape.Problem{Path: "namespace", Reason: fmt.Sprintf("is required, since a %s is in one", object.Kind)}
	}
	return nil
}

func validatePatch(ctx context.Context, check *engine.Check[PatchArgs]) {
	patch := check.Args
	validateBody(check, patch.object())
	if problem, is := errors.AsType[shape.Problem](lacksNamespace(validateKind(ctx, check, patch.object()), patch)); is {
		check.Fail(problem.Path, "%s", problem.Reason)
	}
	project := patch.Annotations[projectKey]
	if patch.isNamespace() && project != "" && check.Known("clusterId") && !strings.HasPrefix(project, patch.ClusterID+":") {
		check.Fail("annotations", "%s must be the ID of a project in this cluster, such as %s:p-abcde", projectKey, patch.ClusterID)
	}
}

// objectExists allows for an object that a controller is about to make, such as a new namespace's service account.
func objectExists(ctx context.Context, op *patchOp) (await.Status, error) {
	return await.Success(func(ctx context.Context) error {
		served, err := rediscover(ctx, op.Client, op.Args.object())
		if err := cmp.Or(err, checkScope(served, op.Args.object()), lacksNamespace(served, op.Args)); err != nil {
			return err
		}
		op.State.Plural = served.String("name")
		return op.Fetch(ctx)
	}, isUnserved, rancher.IsNotFound)(ctx)
}

func beginPatch(ctx context.Context, op *patchOp) error {
	if err := op.WeighEdit(ctx); err != nil {
		return err
	}
	at := op.Args
	op.ID = patches.NewID(at.ClusterID + "." + path.Join(at.APIVersion, at.Kind, at.Namespace, at.Name))
	return nil
}

func fetchPatched(ctx context.Context, op *patchOp) error {
	return orKindGone(ctx, op.View, op.Wait(ctx, await.Success(op.Fetch)))
}

func finishPatch(ctx context.Context, op *patchOp) error {
	defer patches.Narrow(op.View)
	if err := op.Patch(ctx); err != nil {
		return err
	}
	op.State.Settle(patchedFields(op.View))
	return nil
}

func deletePatch(ctx context.Context, op *patchOp) error {
	if err := fetchPatched(ctx, op); err != nil {
		return err
	}
	if err := op.WeighEdit(ctx); err != nil {
		return err
	}
	return op.Clear(ctx)
}

func observePatch(v *patchView, object rancher.Object) {
	if v.Args.object().isSecret() {
		v.MarkSecret("body")
		recoverStringData(object, v.Args.Body)
	}
	respellQuantities(v.Args.Body, map[string]any(object), false)
	v.State.Notice(object, patchedFields(v))
}

func writePatch(v *patchView, desired rancher.Object) error {
	declared := patchedFields(v)
	if v.Phase == engine.Deleting {
		declared = nil
	}
	// Text that the object has already may stand for other bytes, which stay.
	for key, text := range desired.Map("stringData") {
		if v.Args.object().isSecret() && text == v.Live.Get("stringData", key) {
			desired.Delete("stringData", key)
		}
	}
	asStored(v.Args, desired)
	return v.State.Rewrite(patches.Holder{Session: v.Session, ID: v.ID}, v.Live, declared, desired)
}

func patchedFields(v *patchView) rancher.Object {
	declared := patches.Declared(v)
	asStored(v.Args, declared)
	return declared
}

// asStored turns fields into those that they end up in.
func asStored(patch PatchArgs, fields rancher.Object) {
	if patch.object().isSecret() {
		for key, text := range fields.Map("stringData") {
			if text != nil {
				text = base64.StdEncoding.EncodeToString(fmt.Append(nil, text))
			}
			fields.Set(text, "data", key)
		}
		fields.Delete("stringData")
	}
	// Rancher adds this label, and leaves it behind when the annotation goes (pkg/controllers/managementagent/nslabels).
	if _, project, found := strings.Cut(fields.String("metadata", "annotations", projectKey), ":"); found && patch.isNamespace() {
		fields.Set(project, "metadata", "labels", projectKey)
	}
}
