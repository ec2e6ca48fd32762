package machines

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/drivers"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// needsDriver is false for the kinds of credential that Rancher has built in.
func needsDriver(name string) bool { return name != "" && name != "s3" && name != "alibaba" }

// expiringToken matches an API token of Rancher in a kubeconfig. Only one that is named kubeconfig-u… has its expiry
// lifted (pkg/controllers/management/cloudcredential/controller.go).
var expiringToken = regexp.MustCompile(`token"?:\s*["']?(ext/)?token-\w+:`)

func validateCredential(ctx context.Context, check *engine.Check[CloudCredentialArgs]) {
	block, driver := shape.Chosen(check.Args).Name, check.Args.driver()
	if google := check.Args.Google; google != nil && google.AuthEncodedJSON != "" && !isJSONOrBase64(google.AuthEncodedJSON) {
		check.Fail(block+".authEncodedJson", "must be the JSON text of a service account's key file, not its path")
	}
	if harvester := check.Args.Harvester; harvester != nil && check.Changed(block+".kubeconfigContent") && expiringToken.MatchString(harvester.KubeconfigContent) {
		check.Warn(block+".kubeconfigContent", "Rancher does not keep this token alive, and cannot make or remove machines once it has expired. "+
			"Take it from a Kubeconfig resource with renewBefore, or download the cluster's kubeconfig from Rancher")
	}
	if client := check.Session.Client; client != nil && check.IsNew() && needsDriver(driver) {
		if advice := drivers.Advice(ctx, client, driver, "creating this credential activates it"); advice != "" {
			check.Note(block, "%s", advice)
		}
	}
	if check.Args.Any != nil {
		drivers.CheckValues(ctx, check, block, driver+"credentialconfig", check.Args.Any.values())
	}
}

func isJSONOrBase64(text string) bool {
	decoded, err := base64.StdEncoding.DecodeString(text)
	return json.Valid([]byte(text)) || err == nil && json.Valid(decoded)
}

func activateDriver(ctx context.Context, op *credentialOp) (await.Status, error) {
	if driver := op.Args.driver(); needsDriver(driver) {
		// Rancher takes some credentials for an inactive driver, so a user who may not activate it goes on.
		if err := drivers.Activate(ctx, op.Task, op.Client, driver); err != nil && !rancher.IsForbidden(err) {
			return await.Status{}, fmt.Errorf("activating the node driver %q: %w", driver, err)
		}
	}
	return await.Done, nil
}

// awaitBlock judges Rancher's answer when it has dropped the block of a driver that it does not serve.
func awaitBlock(ctx context.Context, v *credentialView, err error, waited time.Duration) (await.Status, error) {
	if !strings.Contains(err.Error(), "a Config field must be set") {
		return await.Status{}, err
	}
	return drivers.AwaitServed(ctx, v.Client, v.Args.driver(), err, waited)
}

// storeSessionToken writes to the credential's Secret, since Rancher's own API drops the field. Every key
// of that Secret reaches the driver.
func storeSessionToken(ctx context.Context, op *credentialOp) error {
	old, next := op.OldArgs.Amazonec2, op.Args.Amazonec2
	var value any
	switch {
	case next != nil && next.SessionToken != "":
		value = []byte(next.SessionToken)
	case old == nil || old.SessionToken == "":
		return nil
	}
	const key = "amazonec2" + credentialSuffix + "-sessionToken"
	path := credentialSecret(op.ID).ObjectPath()
	return op.Wait(ctx, await.Success(func(ctx context.Context) error {
		if old != nil && next != nil && old.SessionToken == next.SessionToken {
			secret, err := op.Client.Get(ctx, path)
			if err != nil || secret.String("data", key) == base64.StdEncoding.EncodeToString([]byte(next.SessionToken)) {
				return err
			}
		}
		_, err := op.Client.Patch(ctx, path, map[string]any{"data": map[string]any{key: value}})
		return err
	}))
}
