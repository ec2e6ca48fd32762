// Package registration reads the token and the commands with which machines and clusters join Rancher.
package registration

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
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterref"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterspec"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// All lists the package's functions.
var All = []engine.Entry{&GetJoinCommand}

// Token is what joins machines to a custom cluster, or imports an existing cluster. Rancher may
// rotate the token, so a refresh can change it.
type Token struct {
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

// TokenPath is a cluster's token in Norman, which alone fills the token into the commands.
func TokenPath(clusterID string) string {
	return registrationTokens + rancher.Path("/%s", clusterID+":"+defaultToken)
}

func get(ctx context.Context, client rancher.Reader, clusterID string) (Token, error) {
	object, err := client.Get(ctx, TokenPath(clusterID))
	return shape.FromWire[Token](object), err
}

// Read fills in a cluster's token. For a user who may not see it, it stays as it was.
func (t *Token) Read(ctx context.Context, client rancher.Reader, clusterID string) error {
	found, err := get(ctx, client, clusterID)
	if err == nil {
		*t = found
	} else if !rancher.IsHidden(err) {
		return fmt.Errorf("clusterRegistrationToken: %w", err)
	}
	return nil
}

// Await is Read after a write. It waits until the commands are filled in.
func (t *Token) Await(ctx context.Context, task *engine.Task, client *rancher.Client, clusterID string) error {
	started, tooEarly := time.Now(), clusterref.AwaitingRights(task.Phase)
	pending := await.Pending("waiting for the cluster's registration token")
	err := task.Wait(ctx, func(ctx context.Context) (await.Status, error) {
		found, err := get(ctx, client, clusterID)
		switch missing := rancher.StatusOf(err) == http.StatusNotFound; {
		case missing && time.Since(started) > ownTokenAfter:
			return pending, create(ctx, client, clusterID)
		case missing || tooEarly(err):
			return pending, nil
		case err != nil:
			return await.Done, rancher.UnlessHidden(err)
		}
		if *t = found; found.Command != "" && found.Token != "" {
			return await.Done, nil
		}
		setting, err := client.Get(ctx, "/v3/settings/server-url")
		if err != nil || setting.String("value") != "" || found.Token == "" {
			return pending, err
		}
		task.Warn(ctx, serverURLUnset)
		return await.Done, nil
	})
	if err != nil {
		return fmt.Errorf("clusterRegistrationToken: %w", err)
	}
	return nil
}

// create makes the token that Rancher would. The next look shows whether it worked.
func create(ctx context.Context, client *rancher.Client, clusterID string) error {
	_, err := client.Post(rancher.Repeatable(ctx), registrationTokens, rancher.Object{"clusterId": clusterID, "name": defaultToken})
	if rancher.IsAlreadyExists(err) || rancher.StatusOf(err) == http.StatusNotFound {
		return nil
	}
	return err
}

// environmentWait is how long Rancher may take to put changed agentEnvVars in the commands.
const environmentWait = 30 * time.Second

// AwaitEnvironment keeps an update from returning the commands of the old agentEnvVars.
func AwaitEnvironment(ctx context.Context, task *engine.Task, clusterID string, old, next []clusterspec.EnvVar) error {
	if task.Phase != engine.Updating || slices.Equal(old, next) {
		return nil
	}
	giveUp := time.Now().Add(environmentWait)
	return task.Wait(ctx, func(ctx context.Context) (await.Status, error) {
		token, _ := get(ctx, task.Session.Client, clusterID) // Await reports an error
		stale := slices.ContainsFunc(slices.Concat(old, next), func(v clusterspec.EnvVar) bool {
			return v.Value != "" && strings.Contains(token.NodeCommand, v.Name+`="`+v.Value+`"`) != slices.Contains(next, v)
		})
		return await.Status{
			Done:    !stale || token.NodeCommand == "" || time.Now().After(giveUp),
			Message: "waiting for agentEnvVars to reach the registration commands",
		}, nil
	})
}
