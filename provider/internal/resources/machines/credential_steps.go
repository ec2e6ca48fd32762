package machines

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// needsDriver is false for the kinds of credential that Rancher has built in.
func needsDriver(name string) bool { return name != "" && name != "s3" && name != "alibaba" }

// lacksBlock is Rancher's answer when it has dropped the block of a driver that it does not serve.
var lacksBlock = saying("a Config field must be set")

func validateCredential(ctx context.Context, check *engine.Check[CloudCredentialArgs]) {
	block, driver := shape.Chosen(check.Args).Name, check.Args.driver()
	if google := check.Args.Google; google != nil && google.AuthEncodedJSON != "" && !isJSONOrBase64(google.AuthEncodedJSON) {
		check.Fail(block+".authEncodedJson", "must be the JSON text of a service account's key file, not its path")
	}
	if client := check.Session.Client; client != nil && check.IsNew() && needsDriver(driver) {
		if advice := driverAdvice(ctx, client, driver, "creating this credential activates it"); advice != "" {
			check.Warn(block, "%s", advice)
		}
	}
	if check.Args.Any != nil {
		checkAgainstSchema(ctx, check, block, driver+"credentialconfig", check.Args.Any.values())
	}
}

func isJSONOrBase64(text string) bool {
	decoded, err := base64.StdEncoding.DecodeString(text)
	return json.Valid([]byte(text)) || err == nil && json.Valid(decoded)
}

func createCredential(ctx context.Context, op *credentialOp) error {
	driver := op.Args.driver()
	op.State.Driver = driver
	if needsDriver(driver) {
		// Rancher takes some credentials for an inactive driver, so a user who may not activate it goes on.
		if err := activateIfInactive(ctx, op, driver); err != nil && !rancher.IsForbidden(err) {
			return fmt.Errorf("activating the node driver %q: %w", driver, err)
		}
	}
	if err := postOnceServed(ctx, op, driver, lacksBlock); err != nil {
		return err
	}
	return storeSessionToken(ctx, op)
}

func activateIfInactive(ctx context.Context, op *credentialOp, name string) error {
	drivers, _ := op.Client.CachedList(ctx, nodeDriversPath) // without the list, the create itself tells
	driver := driverNamed(drivers, name)
	if driver == nil || driver.Bool("active") {
		return nil
	}
	path := rancher.Path(nodeDriversPath+"/%s", driver.String("id"))
	return op.Poll(ctx, func(ctx context.Context) (await.Status, error) {
		driver, err := op.Client.Get(ctx, path)
		if err == nil && !driver.Bool("active") {
			driver, err = op.Client.Post(rancher.Repeatable(ctx), path+"?action=activate", nil)
		}
		if err != nil {
			return await.Status{}, err
		}
		return DriverStatus(driver, op.Client.Now())
	})
}

// storeSessionToken writes to the credential's Secret, since Rancher's own API drops the field. Every key
// of that Secret reaches the driver.
func storeSessionToken(ctx context.Context, op *credentialOp) error {
	old, next := op.Old.Amazonec2, op.Args.Amazonec2
	var value any
	switch {
	case next != nil && next.SessionToken != "":
		value = []byte(next.SessionToken)
	case old == nil || old.SessionToken == "":
		return nil
	}
	patch := map[string]any{"data": map[string]any{"amazonec2" + credentialSuffix + "-sessionToken": value}}
	return op.Retry(ctx, func(ctx context.Context) error {
		_, err := op.Client.Patch(ctx, credentialSecret(op.ID).ObjectPath(), patch)
		return err
	})
}
