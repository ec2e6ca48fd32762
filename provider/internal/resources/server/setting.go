package server

import (
	"context"
	"slices"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

const settingsPath = "/v3/settings"

// SettingArgs declares a setting.
type SettingArgs struct {
	// Name is the setting's name, such as `server-url`. A name that Rancher does not have makes a custom setting.
	Name string `pulumi:"name,optional" provider:"replaceOnChanges" wire:",autoname,dnssubdomain"`
	// Value is the setting's value. An empty one means Rancher's default.
	Value string `pulumi:"value" wire:",keepempty"`
	engine.Metadata
}

type (
	settingView = engine.View[SettingArgs, SettingArgs]
	settingOp   = engine.Op[SettingArgs, SettingArgs]
)

// Setting is one of the server's global settings. Destroying a built-in one resets it to Rancher's default,
// and destroying a custom one deletes it.
var Setting = engine.Resource[SettingArgs, SettingArgs]{
	Name: "Setting",
	API: func(_ string, state SettingArgs) engine.API {
		// Rancher wants the value in every update.
		return engine.Norman{
			Collection: settingsPath, ID: state.Name, Kube: engine.Management("Setting", state.Name),
			SendWhole: true, ClearWithEmpty: true,
		}
	},
	ID:        "{name}",
	TakesOver: engine.IfPresent,
	TakesName: engine.IsLabel[SettingArgs],
	Lookup:    engine.By("name"),
	Validate:  validateSetting,
	FromWire: func(v *settingView, setting rancher.Object) {
		// Rancher shows the default in place of an empty value. A program that declares that same value pins it.
		if !setting.Bool("customized") && !isReadOnly(setting) && (v.Phase.Writes() || v.Phase == engine.Refreshing && v.Args.Value == "") {
			setting["value"] = ""
		}
	},
	Delete: func(ctx context.Context, op *settingOp) error {
		switch err := op.Wait(ctx, await.Success(op.Fetch)); {
		case err != nil || isReadOnly(op.Live):
			return err
		case op.Live.String("creatorId") != "" && op.Live.String("default") == "":
			return op.Remove(ctx)
		}
		return op.Clear(ctx)
	},
}

func isReadOnly(setting rancher.Object) bool {
	return setting.String("source") == "env" || setting.String("id") == "cacerts"
}

func validateSetting(ctx context.Context, check *engine.Check[SettingArgs]) {
	client, ask := check.Server("name", "value")
	if !ask {
		// The value may be unknown while the name is not.
		client, ask = check.Server("name")
	}
	if !ask {
		return
	}
	settings, err := client.CachedList(ctx, settingsPath)
	if err != nil {
		return
	}
	name, names := check.Args.Name, rancher.Pluck(settings, "id")
	switch i := slices.Index(names, name); {
	case i < 0 && check.Changed("name") && slices.Contains(names, "server-url"): // without a login, only a few are listed
		check.Warn("name", "Rancher has no setting %q, so this makes a custom one%s", name, shape.DidYouMean(name, names))
	case i >= 0 && isReadOnly(settings[i]) && check.Known("value") && settings[i].String("value") != check.Args.Value:
		check.Fail("value", "the setting %q is read-only: it is fixed where Rancher is installed", name)
	}
}
