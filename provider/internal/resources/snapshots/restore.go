package snapshots

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterspec"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// namesShown is how many snapshots an error offers.
const namesShown = 3

// CheckRestore finds the property of a restore that does not fit the cluster's snapshots, if there is one.
func CheckRestore(ctx context.Context, client rancher.Reader, namespace, cluster string, asked clusterspec.Restore) (*shape.Problem, error) {
	objects, err := list(ctx, client, namespace, cluster)
	if err != nil {
		return nil, err
	}
	refuse := func(path, format string, args ...any) (*shape.Problem, error) {
		return &shape.Problem{Path: path, Reason: fmt.Sprintf(format, args...)}, nil
	}
	found := rancher.Find(objects, asked.Name, "metadata", "name")
	modes := found.String("metadata", "annotations", "etcdsnapshot.rke.io/restore-mode-options")
	switch {
	case found == nil:
		return refuse("name", "the cluster %q has no snapshot %q; %s. For a file on the etcd node that Rancher does not list, set fromFile",
			cluster, asked.Name, offer(restorable(objects), asked.Name))
	case hasFailed(found):
		return refuse("name", "the snapshot %q failed: %s", asked.Name, cmp.Or(found.String("snapshotFile", "message"), "Rancher gives no reason"))
	case found.Bool("status", "missing"):
		return refuse("name", "the file of the snapshot %q is missing; %s", asked.Name, offer(restorable(objects), ""))
	case modes != "" && !slices.Contains(strings.Split(modes, ","), cmp.Or(asked.RestoreRKEConfig, "none")):
		return refuse("restoreRkeConfig", "the snapshot %q can be restored only with: %s", asked.Name, modes)
	}
	return nil, nil
}

func offer(snapshots []Snapshot, file string) string {
	if i := slices.IndexFunc(snapshots, func(s Snapshot) bool { return s.FileName == file }); i >= 0 {
		return fmt.Sprintf("that file is listed as %q", snapshots[i].Name)
	}
	if len(snapshots) == 0 {
		return "it has none that can be restored"
	}
	var names []string
	for _, snapshot := range snapshots[:min(len(snapshots), namesShown)] {
		names = append(names, snapshot.Name)
	}
	return "its newest are " + strings.Join(names, ", ")
}
