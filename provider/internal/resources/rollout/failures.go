package rollout

import (
	"fmt"
	"slices"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// maxAttempts is how often in a row a pool's machines may fail. Rancher would replace them for ever.
const maxAttempts = 3

// failures holds, by pool, the attempts that have failed since a machine last came up.
type failures map[string]attempts

type attempts struct {
	failed, running int
	// machines are those that existed at the last failure. Only a later one is another attempt.
	machines []string
	// message outlasts its machine, which Rancher deletes at once.
	message string
}

// createError is the driver's own error, which a Machine mirrors from its infrastructure machine.
func createError(machine rancher.Object) string {
	if condition := machine.Condition("InfrastructureReady"); condition.String("reason") == "CreateError" {
		return condition.String("message")
	}
	return ""
}

func (f *failures) count(pool string, machines []rancher.Object) error {
	if *f == nil {
		*f = failures{}
	}
	seen, running := (*f)[pool], 0
	for _, machine := range machines {
		if machine.Condition("InfrastructureReady").String("status") == "True" {
			running++
		}
	}
	if running > seen.running {
		seen.failed, seen.message = 0, ""
	}
	seen.running = running
	for _, machine := range machines {
		if message := createError(machine); message != "" && !slices.Contains(seen.machines, nameOf(machine)) {
			seen.failed, seen.message, seen.machines = seen.failed+1, message, rancher.Pluck(machines, "metadata", "name")
		}
	}
	if (*f)[pool] = seen; seen.failed >= maxAttempts {
		return fmt.Errorf("provisioning failed: machines of the pool %q have failed %d times in a row, and Rancher goes on replacing them: %s",
			pool, seen.failed, seen.message)
	}
	return nil
}

// firstError is what a machine says of its own failure: to be made or deleted, or to apply its plan. Failing that,
// it is the last such word of a machine that has since been replaced.
func (f failures) firstError(machines []rancher.Object) string {
	for _, machine := range machines {
		if instance := machine.Condition("InfrastructureReady"); slices.Contains([]string{"CreateError", "DeleteError"}, instance.String("reason")) {
			return instance.String("message")
		}
		if plan := machine.Condition("PlanApplied"); plan.String("status") == "False" && plan.String("message") != "" {
			return fmt.Sprintf("machine %s: %s", nameOf(machine), plan.String("message"))
		}
	}
	last := ""
	for _, seen := range f {
		last = max(last, seen.message)
	}
	return last
}
