package apps

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// maxReasonLines is how much of Helm's log an error quotes.
const maxReasonLines = 20

// helmsReason is the end of the operation's log, from Helm's error on. It is empty if the log is gone.
func helmsReason(ctx context.Context, op *appOp) string {
	log, _ := op.Client.GetText(ctx, rancher.Path("/k8s/clusters/%s/v1/catalog.cattle.io.operations/%s/%s?link=logs",
		op.State.ClusterID, op.State.Namespace, op.State.OperationName))
	lines := strings.Split(strings.TrimSpace(strings.ReplaceAll(log, "\r", "")), "\n")
	if first := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, "Error: ") }); first >= 0 {
		lines = lines[first:min(first+maxReasonLines, len(lines))]
	}
	return strings.TrimPrefix(strings.Join(lines[max(len(lines)-maxReasonLines, 0):], "\n"), "Error: ")
}

var (
	// closedSchema matches the words of Helm's present validator, and of the one before 3.18.5.
	closedSchema    = regexp.MustCompile(`(?i)additional propert.*\b(global|cattle|clusterId|clusterName|systemDefaultRegistry)\b.* not allowed`)
	errClosedSchema = errors.New("the chart's schema has no place for these values")
)

// failureOf gives Helm's reason, and the way on where that is an input of ours.
func failureOf(op *appOp, operation rancher.Object, reason string) error {
	err := fmt.Errorf("helm %s failed (%s): %s", operation.String("status", "action"), op.State.OperationName, hideValues(op, reason))
	switch {
	case closedSchema.MatchString(reason):
		return errors.Join(err, errClosedSchema)
	case strings.Contains(reason, "conflict occurred while applying object"):
		return fmt.Errorf("%w\nSomebody else has edited that field. To overwrite it, set `serverSide: false`, or `takeOwnership: true`", err)
	case strings.Contains(reason, "invalid ownership metadata") && op.Live != nil:
		return fmt.Errorf("%w\nTo make that object this release's, set `takeOwnership: true`", err)
	}
	return err
}

// stuck is the error for a revision that Helm never finished. Helm then refuses every upgrade, and Rancher has no rollback.
func stuck(app AppState, status string, revision int64) error {
	return fmt.Errorf("the release is stuck in %s, since Helm was stopped during revision %d\n"+
		"Unless Helm is still running outside Rancher, uninstall the app or drop that revision, and run `pulumi up` again:\n"+
		"  kubectl delete secret --namespace %s %s", status, revision, app.Namespace, recordAPI(app, app.Name, revision).Name)
}

func lostPod(app AppState) error {
	return fmt.Errorf("the operation %s lost its pod before Helm had done its work; the next run tries again", app.OperationName)
}
