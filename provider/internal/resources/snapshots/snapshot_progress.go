package snapshots

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterref"
)

// clockSlack covers the Date header and timestamps, which are in whole seconds.
const clockSlack = 2 * time.Second

// look returns the control plane and, once that has ended the request, the snapshots that it made.
func (op taking) look(ctx context.Context) (plane rancher.Object, made []rancher.Object, err error) {
	state := *op.State
	if plane, err = op.Client.Get(ctx, clusterref.ControlPlane(state.FleetNamespace, state.ClusterName).ObjectPath()); err != nil {
		return nil, nil, err
	}
	if phase := phaseOf(state, plane); phase != "Finished" && phase != "Failed" {
		return plane, nil, nil
	}
	requested, _ := time.Parse(time.RFC3339, state.RequestedAt) // we wrote it
	objects, err := list(ctx, op.Client, state.FleetNamespace, state.ClusterName)
	return plane, newestOfEachNode(slices.DeleteFunc(objects, func(o rancher.Object) bool {
		return !mayAnswer(o, requested)
	})), err
}

// mayAnswer reports whether a snapshot can be the result of a request of that time. Nothing else ties the two.
func mayAnswer(object rancher.Object, requested time.Time) bool {
	created, _ := time.Parse(time.RFC3339, object.String("metadata", "creationTimestamp"))
	return !created.Before(requested.Truncate(time.Second).Add(-clockSlack)) && strings.HasPrefix(object.String("snapshotFile", "name"), "on-demand")
}

// uploads reports whether the nodes copy their snapshots to S3 (S3Enabled in pkg/capr/planner/s3args.go).
func uploads(plane rancher.Object) bool {
	return slices.ContainsFunc([]string{"bucket", "endpoint", "folder", "cloudCredentialName", "region"}, func(key string) bool {
		return plane.String("spec", "etcd", "s3", key) != ""
	})
}

// copiesOf returns the copies in S3, whole or failed, once each local file has one.
func copiesOf(made []rancher.Object) (copies []rancher.Object) {
	copies = slices.DeleteFunc(slices.Clone(made), func(o rancher.Object) bool { return o.Get("snapshotFile", "s3") == nil })
	if slices.ContainsFunc(made, func(o rancher.Object) bool {
		return !hasFailed(o) && rancher.Find(copies, o.String("snapshotFile", "name"), "snapshotFile", "name") == nil
	}) {
		return nil
	}
	return copies
}

// newestOfEachNode drops the files of an earlier request. Their names are `on-demand-<node>-<Unix time>`.
func newestOfEachNode(objects []rancher.Object) []rancher.Object {
	file := func(o rancher.Object) string { return o.String("snapshotFile", "name") }
	slices.SortFunc(objects, func(a, b rancher.Object) int { return strings.Compare(file(a), file(b)) })
	newest := map[[2]string]rancher.Object{}
	for _, object := range objects {
		newest[[2]string{file(object)[:strings.LastIndex(file(object), "-")], object.String("snapshotFile", "nodeName")}] = object
	}
	return slices.Collect(maps.Values(newest))
}

// phaseOf is empty until the control plane has taken up our request, or a later one in its place.
func phaseOf(state EtcdSnapshotState, plane rancher.Object) string {
	if plane.Int("status", "etcdSnapshotCreate", "generation") < int64(state.Generation) {
		return ""
	}
	return plane.String("status", "etcdSnapshotCreatePhase")
}

func failure(state EtcdSnapshotState, plane rancher.Object, made []rancher.Object) error {
	reason := ""
	if i := slices.IndexFunc(made, hasFailed); i >= 0 {
		reason = made[i].String("snapshotFile", "message")
	}
	if copies := copiesOf(made); len(copies) > 0 && len(restorable(copies)) == 0 {
		return fmt.Errorf("the snapshot did not reach S3: %s", cmp.Or(copies[0].String("snapshotFile", "message"), "Rancher gives no reason"))
	}
	if phaseOf(state, plane) != "Failed" && (len(made) == 0 || len(restorable(made)) > 0) {
		return nil
	}
	return fmt.Errorf("the snapshot failed: %s", cmp.Or(reason, plane.Condition("Ready").String("message"), "Rancher gives no reason"))
}

// reasonGrace is how long the record of a failed snapshot, which alone has the reason, may lag behind the failure.
const reasonGrace = 10 * time.Second

// await waits until the snapshot can be restored from.
func (op taking) await(ctx context.Context) error {
	giveUp := sync.OnceValue(func() time.Time { return time.Now().Add(reasonGrace) })
	return op.Wait(ctx, func(ctx context.Context) (await.Status, error) {
		plane, made, err := op.look(ctx)
		if err != nil {
			return await.Status{}, err
		}
		switch err := failure(*op.State, plane, made); {
		case err == nil:
			return op.progress(plane, made), nil
		case !slices.ContainsFunc(made, hasFailed) && time.Now().Before(giveUp()):
			return await.Pending("the snapshot failed; waiting for the reason"), nil
		default:
			return await.Status{}, err
		}
	})
}

func (op taking) progress(plane rancher.Object, made []rancher.Object) await.Status {
	switch phaseOf(*op.State, plane) {
	case "":
		return await.Pending("waiting for the cluster to start the snapshot").Because(plane.Condition("Ready").String("message"))
	case "Finished":
	default:
		return await.Pending("taking the snapshot")
	}
	snapshots := restorable(made)
	if len(snapshots) == 0 {
		return await.Pending("waiting for Rancher to list the snapshot")
	}
	if uploads(plane) && len(copiesOf(made)) == 0 {
		return await.Pending("waiting for the copy in S3")
	}
	op.State.Snapshots, op.State.Name = snapshots, snapshots[max(0, slices.IndexFunc(snapshots, inS3))].Name
	return await.Done
}

func inS3(snapshot Snapshot) bool { return snapshot.Storage == "s3" }
