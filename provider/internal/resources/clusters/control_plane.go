package clusters

import (
	"cmp"
	"compress/gzip"
	"context"
	"encoding/base64"
	"io"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/json"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterref"
)

// plannerPatience is how long the planner may be silent before the user is told where its errors go.
const plannerPatience = 30 * time.Second

// controlPlaneProgress says what an update has yet to bring to the nodes, and fails if an operation that it
// asked for has. A new cluster has no earlier status to be misled by.
func (w *readyWait) controlPlaneProgress(ctx context.Context, v *clusterView) (string, error) {
	if v.Phase == engine.Creating {
		return "", nil
	}
	plane, err := v.Client.Get(ctx, clusterref.ControlPlane(v.State.FleetNamespace, v.State.Name).ObjectPath())
	if rancher.IsHidden(err) {
		return "", nil
	}
	if err != nil {
		return "", err
	}
	if !hasTakenUp(plane, v) {
		return "waiting for Rancher to take up the change", nil
	}
	if plane.IsReconciled() {
		w.unplannedSince = time.Time{}
	} else if w.unplannedSince = cmp.Or(w.unplannedSince, time.Now()); time.Since(w.unplannedSince) >= plannerPatience {
		return "Rancher's planner has not acted on the change, and gives its errors only in Rancher's log: " +
			"a secret or config map that the cluster names may be missing", nil
	}
	if awaited, err := requestProgress(v, plane); awaited != "" || err != nil {
		return awaited, err
	}
	applied, spec := plane.Map("status", "appliedSpec"), plane.Map("spec")
	for _, key := range slices.Concat(slices.Sorted(maps.Keys(spec)), slices.Sorted(maps.Keys(applied))) {
		if applied != nil && !samePruned(applied[key], spec[key]) {
			return "waiting for " + key + " to reach the nodes", nil
		}
	}
	return "", nil
}

// maxSpecSize is far above what Kubernetes stores as one object.
const maxSpecSize = 16 << 20

// What the control plane is given as it is: from the cluster's spec, and from its rkeConfig.
var (
	copiedFromSpec = []string{"kubernetesVersion", "agentEnvVars", "localClusterAuthEndpoint"}
	copiedFromRKE  = append([]string{
		"machineGlobalConfig", "machineSelectorConfig", "machineSelectorFiles", "chartValues", "additionalManifest",
		"registries", "etcd", "networking",
	}, requests...)
)

// hasTakenUp reports whether Rancher has handed the cluster's spec on to the control plane and the pools. The
// cluster's observedGeneration does not tell: another controller sets that, and earlier.
func hasTakenUp(plane rancher.Object, v *clusterView) bool {
	spec, given := v.Live.Map("spec"), plane.Map("spec").Clone()
	hideWebhookEdits(given, v.State.Name, v.Args.RKE())
	lags := func(source rancher.Object) func(string) bool {
		return func(key string) bool { return !samePruned(given[key], source[key]) }
	}
	if slices.ContainsFunc(copiedFromSpec, lags(spec)) || slices.ContainsFunc(copiedFromRKE, lags(spec.Map("rkeConfig"))) {
		return false
	}
	source := sourceOf(plane)
	return source == nil || reflect.DeepEqual(templatesOf(source), templatesOf(spec))
}

// sourceOf is the cluster's spec as it was when Rancher last wrote the control plane, or nil if that is not recorded.
func sourceOf(plane rancher.Object) (spec rancher.Object) {
	packed := strings.NewReader(plane.String("metadata", "annotations", "rke.cattle.io/cluster-spec"))
	unpacked, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, packed))
	if err != nil {
		return nil
	}
	text, err := io.ReadAll(io.LimitReader(unpacked, maxSpecSize))
	if err != nil || json.Unmarshal(text, &spec) != nil {
		return nil
	}
	return spec
}

// templatesOf lists what a spec names and the control plane's own does not show.
func templatesOf(spec rancher.Object) []string {
	return append(rancher.Pluck(spec.List("rkeConfig", "machinePools"), "machineConfigRef", "name"),
		spec.String("defaultPodSecurityAdmissionConfigurationTemplateName"))
}

func samePruned(a, b any) bool { return reflect.DeepEqual(pruned(a), pruned(b)) }
