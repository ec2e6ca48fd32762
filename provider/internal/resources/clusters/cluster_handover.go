package clusters

import (
	"compress/gzip"
	"encoding/base64"
	"io"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/json"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// maxSpecSize is far above what Kubernetes stores as one object.
const maxSpecSize = 16 << 20

// What the control plane is given as it is: from the cluster's spec, and from its rkeConfig.
var (
	copiedFromSpec = []string{"kubernetesVersion", "agentEnvVars", "localClusterAuthEndpoint"}
	copiedFromRKE  = append([]string{
		"machineGlobalConfig", "machineSelectorConfig", "machineSelectorFiles", "chartValues", "additionalManifest",
		"registries", "etcd", "networking", "rotateCertificates",
	}, operations...)
)

// hasTakenUp reports whether Rancher has handed the cluster's spec on to the control plane and the pools. The
// cluster's observedGeneration does not tell: another controller sets that, and earlier.
func hasTakenUp(plane rancher.Object, op *clusterOp) bool {
	spec, given := op.Live.Map("spec"), plane.Map("spec").Clone()
	hideWebhookEdits(given, op.State.Name, op.Args.rke())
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
