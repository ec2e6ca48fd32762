package clusters

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterspec"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// limits are those of the definition clusters.provisioning.cattle.io, by the Go type and field that they apply to.
var limits = map[string]func(property.Value) string{
	"UpgradeStrategy.ControlPlaneConcurrency": countOrShare,
	"UpgradeStrategy.WorkerConcurrency":       countOrShare,
	"DisruptionBudget.MinAvailable":           countOrShare,
	"DisruptionBudget.MaxUnavailable":         countOrShare,
	"MachinePool.HostnameLengthLimit":         between(10, 63),
	"PoolDefaults.HostnameLengthLimit":        between(10, 63),
	"PriorityClass.Value":                     between(-1e9, 1e9),
	"S3Config.Retention":                      between(0, math.MaxInt32),
	"WebhookCustomization.ReplicaCount":       between(1, math.MaxInt32),
}

var countOrSharePattern = regexp.MustCompile(`^(|0|[1-9][0-9]*|([1-9][0-9]?|100)%)$`)

func countOrShare(v property.Value) string {
	if countOrSharePattern.MatchString(v.AsString()) {
		return ""
	}
	return fmt.Sprintf("%q is not a whole number, or a percentage from 1%% to 100%%", v.AsString())
}

func between(least, most float64) func(property.Value) string {
	return func(v property.Value) string {
		if nearest := min(max(v.AsNumber(), least), most); nearest != v.AsNumber() {
			return fmt.Sprintf("must be from %.0f to %.0f; did you mean %.0f?", least, most, nearest)
		}
		return ""
	}
}

func checkLimits(check *clusterCheck) {
	shape.Of[ClusterV2Args]().Visit(check.Inputs, func(f *shape.Field, path property.Path, v property.Value) {
		if f.Owner == nil || limits[f.Owner.Name()+"."+f.GoName] == nil || !edited(check, shape.PathText(path)) {
			return
		}
		if problem := limits[f.Owner.Name()+"."+f.GoName](v); problem != "" {
			check.Fail(shape.PathText(path), "%s", problem)
		}
	})
	rke := check.Args.RKE()
	for i, selected := range rke.MachineSelectorConfigs {
		checkSelector(check, fmt.Sprintf("rkeConfig.machineSelectorConfigs[%d]", i), selected.MachineLabelSelector)
	}
	for i, selected := range rke.MachineSelectorFiles {
		checkSelector(check, fmt.Sprintf("rkeConfig.machineSelectorFiles[%d]", i), selected.MachineLabelSelector)
	}
}

var selectorOperators = []string{"In", "NotIn", "Exists", "DoesNotExist"}

func checkSelector(check *clusterCheck, path string, selector *clusterspec.Selector) {
	for i, expression := range clusterspec.OrZero(selector).MatchExpressions {
		switch at := fmt.Sprintf("%s.machineLabelSelector.matchExpressions[%d]", path, i); {
		case !edited(check, at):
		case expression.Key == "":
			check.Fail(at+".key", "is required")
		case expression.Operator == "":
			check.Fail(at+".operator", "is required: one of %s", strings.Join(selectorOperators, ", "))
		case !slices.Contains(selectorOperators, expression.Operator):
			check.Warn(at+".operator", "%q is not one of %s, so Rancher changes no node%s",
				expression.Operator, strings.Join(selectorOperators, ", "), shape.DidYouMean(expression.Operator, selectorOperators))
		}
	}
}
