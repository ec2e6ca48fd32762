package registration

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterref"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterspec"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// JoinCommandArgs describes a Linux machine that is to join a custom cluster.
type JoinCommandArgs struct {
	// ClusterID is the cluster: a ClusterV2's `clusterV1Id`, or its own ID.
	ClusterID string `pulumi:"clusterId"`
	// Roles holds one or more of `etcd`, `controlplane` and `worker`.
	Roles []string `pulumi:"roles"`
	// Labels are the node's labels.
	Labels map[string]string `pulumi:"labels,optional"`
	// Taints are the node's taints.
	Taints []clusterspec.Taint `pulumi:"taints,optional"`
	// Address is the node's public IP address, or the network interface that has it.
	Address string `pulumi:"address,optional"`
	// InternalAddress is the IP address that other nodes reach it at, or the network interface that has it.
	InternalAddress string `pulumi:"internalAddress,optional"`
	// NodeName is the node's name in Kubernetes, in place of its host name.
	NodeName string `pulumi:"nodeName,optional" wire:",dnssubdomain"`
	// Insecure is for a machine that does not trust Rancher's certificate.
	Insecure bool `pulumi:"insecure,optional"`
}

// JoinCommand is what makes a machine a node.
type JoinCommand struct {
	// Command is one line for a POSIX shell on the machine. It holds the cluster's registration token.
	Command string `pulumi:"command" provider:"secret"`
}

// GetJoinCommand returns the command that joins a Linux machine to a custom cluster, with its roles, labels,
// taints and addresses. It works before the cluster is active, and makes no token.
var GetJoinCommand = engine.Function[JoinCommandArgs, JoinCommand]{
	Name: "getJoinCommand",
	Call: joinCommand,
}

func joinCommand(ctx context.Context, client *rancher.Client, args JoinCommandArgs) (JoinCommand, error) {
	flags, err := args.flags()
	if err != nil {
		return JoinCommand{}, err
	}
	cluster, err := clusterref.GetProvisionedCluster(ctx, client, args.ClusterID)
	if err != nil {
		return JoinCommand{}, fmt.Errorf("clusterId: %w", err)
	}
	token, err := get(ctx, client, cluster.String("status", "clusterName"))
	command := token.NodeCommand
	if args.Insecure {
		command = token.InsecureNodeCommand
	}
	switch {
	case rancher.IsNotFound(err) || err == nil && token.Token == "":
		return JoinCommand{}, errors.New("clusterId: the cluster has no registration token yet")
	case err != nil:
		return JoinCommand{}, err
	case command == "":
		return JoinCommand{}, errors.New(serverURLUnset)
	}
	command = strings.TrimSpace(command)
	for _, flag := range flags {
		command += " " + engine.ShellQuote(flag)
	}
	return JoinCommand{Command: command}, nil
}

// addressForm matches IP addresses, interface names, and lists of them for a node with two IP families.
var addressForm = regexp.MustCompile(`^[\w:][\w.:@,-]*$`)

// flags also validates, since the install script splits its arguments again, and joins labels and taints with commas.
func (args JoinCommandArgs) flags() ([]string, error) {
	flags, err := roleFlags(args.Roles)
	errs := []error{err}
	for _, key := range slices.Sorted(maps.Keys(args.Labels)) {
		flags = append(flags, "--label", key+"="+args.Labels[key])
		errs = append(errs, checkLabel("labels", key, args.Labels[key]))
	}
	for i, taint := range args.Taints {
		path := fmt.Sprintf("taints[%d]", i)
		flags = append(flags, "--taint", taint.Key+"="+taint.Value+":"+taint.Effect)
		errs = append(errs, checkLabel(path, taint.Key, taint.Value))
		if err := taint.CheckEffect(); err != nil {
			errs = append(errs, fmt.Errorf("%s.effect: %w", path, err))
		}
	}
	for _, option := range [][3]string{
		{"address", "--address", args.Address}, {"internalAddress", "--internal-address", args.InternalAddress},
	} {
		if address := strings.TrimSpace(option[2]); addressForm.MatchString(address) {
			flags = append(flags, option[1], address)
		} else if address != "" {
			errs = append(errs, fmt.Errorf("%s: %q is neither an IP address nor the name of a network interface", option[0], address))
		}
	}
	if args.NodeName != "" {
		flags = append(flags, "--node-name", args.NodeName)
	}
	return flags, errors.Join(errs...)
}

// roleFlags reads `controlPlane`, `control-plane` and `control_plane` too.
func roleFlags(given []string) (flags []string, err error) {
	names := []string{clusterspec.EtcdRole.Flag, clusterspec.ControlPlaneRole.Flag, clusterspec.WorkerRole.Flag}
	for _, text := range given {
		name := strings.NewReplacer("-", "", "_", "", " ", "").Replace(strings.ToLower(text))
		if !slices.Contains(names, name) {
			return nil, fmt.Errorf("roles: %q is not one of %s%s", text, strings.Join(names, ", "), shape.DidYouMean(name, names))
		}
		if !slices.Contains(flags, "--"+name) {
			flags = append(flags, "--"+name)
		}
	}
	if len(flags) == 0 {
		return nil, fmt.Errorf("roles: a node needs at least one of %s", strings.Join(names, ", "))
	}
	return flags, nil
}

func checkLabel(path, key, value string) error {
	if rules := validation.IsQualifiedName(key); len(rules) > 0 {
		return fmt.Errorf("%s: %q is not a valid key: %s", path, key, strings.Join(rules, "; "))
	}
	if rules := validation.IsValidLabelValue(value); len(rules) > 0 {
		return fmt.Errorf("%s: the value of %q is not valid: %s", path, key, strings.Join(rules, "; "))
	}
	return nil
}
