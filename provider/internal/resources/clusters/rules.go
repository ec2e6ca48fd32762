package clusters

import (
	"context"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterspec"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/releases"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/schedules"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

type clusterCheck = engine.Check[ClusterV2Args]

// validateCluster finds fault only with what is new or has changed, so that a cluster that runs stays manageable.
func validateCluster(ctx context.Context, check *clusterCheck) {
	identity := slices.IndexFunc(clusterIdentity, func(path string) bool { return check.Changed(path) })
	if !check.IsNew() && identity >= 0 {
		// Pulumi checks the replacement as a new resource.
		path := clusterIdentity[identity]
		effect := fmt.Sprintf("replace the cluster %q, and remove all its machines and data", check.OldArgs.Name)
		check.Disrupt(engine.Disruption{Path: path, Effect: effect, Uncertain: !check.Known(path)})
		return
	}
	checkName(check)
	checkVersion(ctx, check)
	checkPools(check)
	checkSchedule(check)
	checkDataDirectories(check)
	checkEnvironment(check)
	checkNodeConfigs(ctx, check)
	if endpoint := clusterspec.OrZero(check.Args.LocalAuthEndpoint); edited(check, "localAuthEndpoint") && endpoint.Enabled && endpoint.CACerts != "" && endpoint.FQDN == "" {
		check.Fail("localAuthEndpoint.fqdn", "is required with caCerts, which sign its certificate")
	}
	checkAuthority(check)
	checkLimits(check)
	checkCredentialIDs(ctx, check)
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

// checkNodeConfigs warns of configuration that Rancher stores, and then leaves out of what it gives the nodes.
func checkNodeConfigs(ctx context.Context, check *clusterCheck) {
	rke := check.Args.RKE()
	checkNodeConfig(ctx, check, "rkeConfig.machineGlobalConfig", rke.MachineGlobalConfig, rke.MachineGlobalConfigObject)
	for i, selected := range rke.MachineSelectorConfigs {
		checkNodeConfig(ctx, check, fmt.Sprintf("rkeConfig.machineSelectorConfigs[%d].config", i), selected.Config, selected.ConfigObject)
	}
}

func checkNodeConfig(ctx context.Context, check *clusterCheck, path, text string, object map[string]any) {
	if object != nil {
		path += "Object"
	}
	config, version := clusterspec.Document(text, object), check.Args.KubernetesVersion
	if len(config) == 0 || !check.Changed(path) {
		return
	}
	offered := releases.OfferFor(ctx, check.Session.Client, version).OptionsOf(version)
	options := slices.Concat(slices.Sorted(maps.Keys(offered.AgentOptions)), slices.Sorted(maps.Keys(offered.ServerOptions)))
	for _, key := range slices.Sorted(maps.Keys(config)) {
		if !offered.Knows(key, true) {
			check.Warn(path, "Rancher ignores %q, which it does not know as an option of %s%s", key, version, shape.DidYouMean(key, options))
		} else if value := config[key]; value != nil && !clusterspec.ReachesNodes(value) {
			check.Warn(path, "Rancher ignores %q, since it passes on only strings, booleans and lists: quote the value", key)
		} else if key == "cni" && check.Known(path) && strings.Contains(version, "rke2") {
			checkCNI(check, path, value)
		}
	}
}

var cnis = []string{"calico", "canal", "cilium", "flannel", "none"}

// checkCNI follows validateCNI in rancher/rke2, pkg/cli/cmds/server.go. Rancher passes any value on.
func checkCNI(check *clusterCheck, path string, value any) {
	list, _ := value.(string)
	if items := (rancher.Object{"cni": value}).Strings("cni"); len(items) > 0 {
		list = strings.Join(items, ",")
	}
	switch primary := strings.TrimPrefix(list, "multus,"); {
	case list == "" || slices.Contains(cnis, primary):
	case primary == "multus" || strings.Contains(primary, ","):
		check.Warn(path, "RKE2 does not start with the cni %q: it takes one, or multus and then one, as in \"multus,canal\"", list)
	default:
		check.Warn(path, "%q is not a CNI of RKE2, which does not start with an unknown one: it has %s%s",
			primary, strings.Join(cnis, ", "), shape.DidYouMean(primary, cnis))
	}
}
