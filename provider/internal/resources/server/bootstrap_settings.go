package server

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

const (
	serverURLSetting  = "server-url"
	firstLoginSetting = "first-login"
	landingSetting    = "ui-default-landing"
)

func settingPath(name string) string { return rancher.Path(settingsPath+"/%s", name) }

// prepareServer signs in and writes the settings. Nothing that it does is lost if it fails.
func prepareServer(ctx context.Context, op *bootstrapOp) error {
	admin, err := signIn(ctx, op)
	if err == nil {
		err = writeSettings(ctx, op)
	}
	if err != nil {
		signOut(ctx, op)
		return err
	}
	op.State.URL, op.State.User = op.Client.URL(), adminName
	op.SetLive(settingsView(admin.String("id"), op.Args.ServerURL, op.Args.UIDefaultLanding))
	return nil
}

// settingsView is the object that a Bootstrap reads its ID and its settings from.
func settingsView(adminID, serverURL, landing string) rancher.Object {
	view := rancher.Object{"id": adminID}
	for key, value := range map[string]string{"serverUrl": serverURL, "uiDefaultLanding": landing} {
		if value != "" {
			view[key] = value
		}
	}
	return view
}

func writeSettings(ctx context.Context, op *bootstrapOp) error {
	err := editSetting(ctx, op, serverURLSetting, func(live string) string {
		if op.OldArgs.ServerURL != "" {
			live = ""
		}
		return cmp.Or(cleanURL(op.Args.ServerURL), live, op.Client.URL())
	})
	if err != nil || op.Args.UIDefaultLanding == "" && op.OldArgs.UIDefaultLanding == "" {
		return err
	}
	err = editSetting(ctx, op, landingSetting, func(string) string { return op.Args.UIDefaultLanding })
	if rancher.IsNotFound(err) {
		op.Warn(ctx, "uiDefaultLanding: this server has no setting "+landingSetting+", so it has no effect")
		return nil
	}
	return err
}

// editSetting waits out the webhook, which starts some time after a new server does.
func editSetting(ctx context.Context, op *bootstrapOp, name string, edit func(live string) string) error {
	var missing error
	err := op.Wait(ctx, await.Success(func(ctx context.Context) error {
		setting, err := op.Client.Get(ctx, settingPath(name))
		if rancher.IsNotFound(err) {
			missing = err
			return nil
		}
		if live := setting.String("value"); err == nil && edit(live) != live {
			_, err = op.Client.Put(ctx, settingPath(name), rancher.Object{"value": edit(live)})
		}
		return err
	}, webhookIsStarting))
	if err = cmp.Or(err, missing); err != nil {
		return fmt.Errorf("setting %s: %w", name, err)
	}
	return nil
}

func webhookIsStarting(err error) bool {
	return strings.Contains(err.Error(), "failed calling webhook")
}

// readSetting returns the live value of a declared setting, in the declared spelling if it means the same.
func readSetting(ctx context.Context, client rancher.Reader, name, declared string) (string, error) {
	if declared == "" {
		return "", nil
	}
	setting, err := client.Get(ctx, settingPath(name))
	if rancher.IsNotFound(err) || err == nil && cleanURL(setting.String("value")) == cleanURL(declared) {
		return declared, nil
	}
	return setting.String("value"), err
}
