package clusters

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// RegistrationToken is what joins machines to a custom cluster, or imports an existing cluster. Rancher may
// rotate the token, so a refresh can change it.
type RegistrationToken struct {
	// ID is the token's ID.
	ID string `pulumi:"id,optional" wire:",computed"`
	// Name is the token's name.
	Name string `pulumi:"name,optional" wire:",computed"`
	// ClusterID is the cluster that the token joins machines to.
	ClusterID string `pulumi:"clusterId,optional" wire:",computed"`
	// Token is the token itself.
	Token string `pulumi:"token,optional" provider:"secret" wire:",computed"`
	// NodeCommand joins a Linux machine, once role flags such as `--worker` are added. `getJoinCommand` adds them.
	NodeCommand string `pulumi:"nodeCommand,optional" provider:"secret" wire:",computed"`
	// InsecureNodeCommand is `nodeCommand` for a machine that does not trust Rancher's certificate.
	InsecureNodeCommand string `pulumi:"insecureNodeCommand,optional" provider:"secret" wire:",computed"`
	// WindowsNodeCommand joins a Windows worker, in PowerShell.
	WindowsNodeCommand string `pulumi:"windowsNodeCommand,optional" provider:"secret" wire:",computed"`
	// InsecureWindowsNodeCommand is `windowsNodeCommand` for a machine that does not trust Rancher's certificate.
	InsecureWindowsNodeCommand string `pulumi:"insecureWindowsNodeCommand,optional" provider:"secret" wire:",computed"`
	// Command imports an existing cluster with kubectl.
	Command string `pulumi:"command,optional" provider:"secret" wire:",computed"`
	// InsecureCommand is `command` for a machine that does not trust Rancher's certificate.
	InsecureCommand string `pulumi:"insecureCommand,optional" provider:"secret" wire:",computed"`
	// ManifestURL is the manifest that `command` applies.
	ManifestURL string `pulumi:"manifestUrl,optional" provider:"secret" wire:",computed"`
	engine.Metadata
}

const (
	registrationTokens = "/v3/clusterregistrationtokens"
	defaultToken       = "default-token"
	// ownTokenAfter is how long Rancher has to make a cluster's token before we do.
	ownTokenAfter = 5 * time.Second

	serverURLUnset = "the setting server-url is unset, so Rancher cannot make registration commands: set it to the address that machines reach Rancher at"
)

// getRegistration reads a cluster's token through Norman, which alone fills the token into the commands.
func getRegistration(ctx context.Context, client *rancher.Client, clusterID string) (RegistrationToken, error) {
	object, err := client.Get(ctx, registrationTokens+rancher.Path("/%s", clusterID+":"+defaultToken))
	return shape.FromWire[RegistrationToken](object), err
}

// ReadRegistration puts a cluster's registration token in token. A create or update waits until its commands
// are filled in. For a user who may not see the token, it stays as it was.
func ReadRegistration[A, S any](ctx context.Context, op *engine.Op[A, S], clusterID string, token *RegistrationToken) error {
	started, tooEarly := time.Now(), awaitingRights(op.Phase)
	pending := await.Pending("waiting for the cluster's registration token")
	err := op.Poll(ctx, func(ctx context.Context) (await.Status, error) {
		found, err := getRegistration(ctx, op.Client, clusterID)
		missing := rancher.StatusOf(err) == http.StatusNotFound
		switch {
		case missing && op.Writes() && time.Since(started) > ownTokenAfter:
			return pending, createRegistration(ctx, op.Client, clusterID)
		case missing && op.Writes() || tooEarly(err):
			return pending, nil
		case isHidden(err):
			return await.Done, nil
		case err != nil:
			return pending, err
		}
		*token = found
		if found.Command != "" && found.Token != "" || !op.Writes() {
			return await.Done, nil
		}
		setting, err := op.Client.Get(ctx, "/v3/settings/server-url")
		if err != nil || setting.String("value") != "" || found.Token == "" {
			return pending, err
		}
		op.Warn(ctx, serverURLUnset)
		return await.Done, nil
	})
	if err != nil {
		return fmt.Errorf("clusterRegistrationToken: %w", err)
	}
	return nil
}

// createRegistration makes the token that Rancher would. The next look shows whether it worked.
func createRegistration(ctx context.Context, client *rancher.Client, clusterID string) error {
	_, err := client.Post(rancher.Repeatable(ctx), registrationTokens, rancher.Object{"clusterId": clusterID, "name": defaultToken})
	if rancher.IsAlreadyExists(err) || rancher.StatusOf(err) == http.StatusNotFound {
		return nil
	}
	return err
}

// environmentWait is how long Rancher may take to put changed agentEnvVars in the commands.
const environmentWait = 30 * time.Second

// awaitEnvironment keeps an update from returning the commands of the old agentEnvVars.
func awaitEnvironment(ctx context.Context, op *clusterOp) error {
	if op.Phase != engine.Updating || slices.Equal(op.Old.AgentEnvVars, op.Args.AgentEnvVars) {
		return nil
	}
	giveUp := time.Now().Add(environmentWait)
	return op.Poll(ctx, func(ctx context.Context) (await.Status, error) {
		token, _ := getRegistration(ctx, op.Client, op.State.ClusterV1ID) // ReadRegistration reports an error
		stale := slices.ContainsFunc(slices.Concat(op.Old.AgentEnvVars, op.Args.AgentEnvVars), func(v EnvVar) bool {
			return v.Value != "" && strings.Contains(token.NodeCommand, v.Name+`="`+v.Value+`"`) != slices.Contains(op.Args.AgentEnvVars, v)
		})
		return await.Status{
			Done:    !stale || token.NodeCommand == "" || time.Now().After(giveUp),
			Message: "waiting for agentEnvVars to reach the registration commands",
		}, nil
	})
}
