package provisioning

import (
	"math"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
)

// clusterConstraints come from the definition clusters.provisioning.cattle.io.
var clusterConstraints = func() core.Constraints {
	countOrShare, hostnameLength := core.Matching(`^(|0|[1-9][0-9]*|([1-9][0-9]?|100)%)$`), core.Between(10, 63)
	rules := core.Constraints{
		"spec.rkeConfig.etcd.s3.retention":                       core.Between(0, math.Inf(1)),
		"spec.rkeConfig.machinePoolDefaults.hostnameLengthLimit": hostnameLength,
		"spec.rkeConfig.machinePools.*.hostnameLengthLimit":      hostnameLength,
		"spec.rkeConfig.machinePools.*.quantity":                 core.Between(0, math.Inf(1)),
		"spec.rkeConfig.registries.configs.*.caBundle":           core.Bytes,
		"spec.rkeConfig.upgradeStrategy.controlPlaneConcurrency": countOrShare,
		"spec.rkeConfig.upgradeStrategy.workerConcurrency":       countOrShare,
		"spec.webhookDeploymentCustomization.replicaCount":       core.Between(1, math.Inf(1)),
	}
	const scheduling = "AgentDeploymentCustomization.schedulingCustomization"
	for _, agent := range []string{"spec.cluster" + scheduling, "spec.fleet" + scheduling} {
		rules[agent+".priorityClass.value"] = core.Between(-1e9, 1e9)
	}
	for _, workload := range []string{"spec.cluster" + scheduling, "spec.fleet" + scheduling, "spec.webhookDeploymentCustomization"} {
		rules[workload+".podDisruptionBudget.minAvailable"], rules[workload+".podDisruptionBudget.maxUnavailable"] = countOrShare, countOrShare
	}
	for _, list := range []string{"machineSelectorConfig", "machineSelectorFiles"} {
		expression := "spec.rkeConfig." + list + ".*.machineLabelSelector.matchExpressions.*"
		rules[expression+".key"], rules[expression+".operator"] = core.Required, core.Required
	}
	return rules
}()
