package snapshots

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

const (
	// upgradeAnnotation holds an upgradeRecord. Pulumi stores nothing of an update that ends before its write.
	upgradeAnnotation = "rancher2.pulumi.com/upgrade-snapshot"
	// staysFresh is how long the snapshot of an upgrade that never began serves the next try.
	staysFresh = 24 * time.Hour
)

// An upgradeRecord is what a cluster remembers of the snapshot before its last upgrade.
type upgradeRecord struct {
	// ClusterGeneration is the cluster's own after the request. The upgrade raises it, as any other edit does.
	ClusterGeneration int64  `json:"clusterGeneration"`
	Generation        int    `json:"generation"`
	RequestedAt       string `json:"requestedAt"`
	Name              string `json:"name,omitempty"`
}

func recordIn(cluster rancher.Object) (record upgradeRecord) {
	// One that is absent or mangled reads as empty, and so a snapshot is taken.
	_ = json.Unmarshal([]byte(cluster.String("metadata", "annotations", upgradeAnnotation)), &record)
	return record
}

func (r upgradeRecord) addTo(patch rancher.Object) {
	text, _ := json.Marshal(r) // it has only texts and numbers
	patch.Set(string(text), "metadata", "annotations", upgradeAnnotation)
}

// ExtractUpgradeSnapshot takes the record out of a cluster's annotations, and returns the snapshot's name, if it has one.
func ExtractUpgradeSnapshot(cluster rancher.Object) string {
	name := recordIn(cluster).Name
	cluster.Delete("metadata", "annotations", upgradeAnnotation)
	return name
}

// BeforeUpgrade takes a snapshot of a cluster and records it there, unless an earlier try at the upgrade has.
func BeforeUpgrade(ctx context.Context, task *engine.Task, client *rancher.Client, at engine.Kube) error {
	var record upgradeRecord
	state := &EtcdSnapshotState{FleetNamespace: at.Namespace, ClusterName: at.Name}
	state.ClusterID = at.Namespace + "/" + at.Name
	op := taking{Task: task, Client: client, State: state, amend: func(cluster, patch rancher.Object) {
		record = upgradeRecord{
			ClusterGeneration: cluster.Int("metadata", "generation") + 1, RequestedAt: state.RequestedAt,
			Generation: int(patch.Int("spec", "rkeConfig", "etcdSnapshotCreate", "generation")),
		}
		record.addTo(patch)
	}}
	cluster, err := client.Get(ctx, at.ObjectPath())
	if err != nil {
		return err
	}
	record = recordIn(cluster)
	serves, err := op.takeUp(ctx, record, cluster)
	if err != nil || serves && record.Name != "" {
		return err
	}
	if !serves {
		if err := op.request(ctx); err != nil {
			return err
		}
	}
	if err := op.await(ctx); err != nil {
		return err
	}
	patch := rancher.Object{}
	record.Name = state.Name
	record.addTo(patch)
	return task.Wait(ctx, await.Success(func(ctx context.Context) error {
		_, err := client.Patch(ctx, at.ObjectPath(), patch)
		return err
	}))
}

// takeUp goes on with the recorded request, and reports whether its snapshot serves, or may yet.
func (op taking) takeUp(ctx context.Context, record upgradeRecord, cluster rancher.Object) (bool, error) {
	requested, _ := time.Parse(time.RFC3339, record.RequestedAt) // without one, it is long ago
	if record.ClusterGeneration != cluster.Int("metadata", "generation") || op.Client.Now().Sub(requested) > staysFresh {
		return false, nil
	}
	op.State.Generation, op.State.RequestedAt = record.Generation, record.RequestedAt
	if record.Name == "" {
		failed, err := op.isGivenUp(ctx)
		return !failed, err
	}
	objects, err := list(ctx, op.Client, op.State.FleetNamespace, op.State.ClusterName)
	return slices.ContainsFunc(restorable(objects), func(s Snapshot) bool { return s.Name == record.Name }), err
}
