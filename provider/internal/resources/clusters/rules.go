package clusters

import (
	"context"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterspec"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/schedules"
)

type clusterCheck = engine.Check[ClusterV2Args]

// validateCluster finds fault only with what is new or has changed, so that a cluster that runs stays manageable.
func validateCluster(ctx context.Context, check *clusterCheck) {
	identity := slices.IndexFunc(clusterIdentity, func(path string) bool { return check.Changed(path) })
	if !check.IsNew() && identity >= 0 {
		// Pulumi checks the replacement as a new resource.
		path := clusterIdentity[identity]
		effect := fmt.Sprintf("replace the cluster %q, and remove all its machines and data", check.OldArgs.Name)
		check.Disrupt(engine.Disruption{Kind: engine.Removes, Path: path, Effect: effect, Uncertain: !check.Known(path)})
		return
	}
	checkName(check)
	checkVersion(ctx, check)
	checkPools(check)
	checkAutoscaler(ctx, check)
	checkSchedule(check)
	checkDataDirectories(check)
	checkEnvironment(check)
	checkNodeConfigs(ctx, check)
	if endpoint := clusterspec.OrZero(check.Args.LocalAuthEndpoint); edited(check, "localAuthEndpoint") && endpoint.Enabled && endpoint.CACerts != "" && endpoint.FQDN == "" {
		check.Fail("localAuthEndpoint.fqdn", "is required with caCerts, which sign its certificate")
	}
	checkAuthority(check)
	checkLimits(check)
	checkReferences(ctx, check)
	checkRequests(ctx, check)
}

var (
	clusterIdentity = []string{"name", "fleetNamespace"}
	reservedName    = regexp.MustCompile(`^(local|c-[a-z0-9]{5}|.)$`)
)

// edited reports whether a property is known, and is new or has changed.
func edited(check *clusterCheck, path string) bool { return check.Known(path) && check.Changed(path) }

func checkName(check *clusterCheck) {
	if name := check.Args.Name; check.IsNew() && reservedName.MatchString(name) {
		check.Fail("name", `%q is not a valid name: it needs two characters or more, and cannot be "local" or have the form c-xxxxx`, name)
	}
}

func checkDataDirectories(check *clusterCheck) {
	paths := func(args ClusterV2Args) []string {
		directories := append(args.RKE().DataDirectories, clusterspec.DataDirectories{})[0]
		return []string{directories.K8sDistro, directories.Provisioning, directories.SystemAgent}
	}
	old, next := paths(check.OldArgs), paths(check.Args)
	for i, name := range []string{"k8sDistro", "provisioning", "systemAgent"} {
		switch at, clean := "rkeConfig.dataDirectories[0]."+name, path.Join("/", next[i]); {
		case old[i] == next[i] || !check.Known(at):
		case old[i] != "":
			check.Fail(at, "cannot change once the cluster exists; did you mean %q?", old[i])
		case next[i] != clean:
			check.Fail(at, "must be a plain absolute path; did you mean %q?", clean)
		case !check.IsNew():
			check.Note(at, "cannot change once the cluster exists, so Rancher refuses it unless the cluster was made with it")
		}
	}
}

// checkEnvironment keeps the values out of its messages, since a proxy's address may hold a password.
func checkEnvironment(check *clusterCheck) {
	for i, variable := range check.Args.AgentEnvVars {
		switch at := fmt.Sprintf("agentEnvVars[%d]", i); {
		case slices.Contains(check.OldArgs.AgentEnvVars, variable) || !check.Known(at):
		case strings.EqualFold(variable.Name, "NO_PROXY") && strings.Contains(variable.Value, " "):
			check.Fail(at+".value", "Rancher refuses spaces in %s: separate the hosts with commas alone", variable.Name)
		case variable.Name == "CATTLE_AGENT_VAR_DIR" && check.IsNew():
			check.Fail(at+".name", "Rancher refuses %s here: set rkeConfig.dataDirectories[0].systemAgent", variable.Name)
		}
	}
}

func checkSchedule(check *clusterCheck) {
	const path = "rkeConfig.etcd.snapshotScheduleCron"
	schedule := clusterspec.OrZero(check.Args.RKE().Etcd).SnapshotScheduleCron
	if schedule == "" || !edited(check, path) {
		return
	}
	if err := schedules.Check(schedule); err != nil {
		check.Fail(path, "%v", err)
	}
}
