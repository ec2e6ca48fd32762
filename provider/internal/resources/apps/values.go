package apps

import (
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/redact"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

func (app AppArgs) declaresValues() bool { return app.Values != "" || app.ValuesObject != nil }

// values returns the program's values in either spelling, and nil if it has none.
func (app AppArgs) values() rancher.Object {
	if app.Values == "" {
		return app.ValuesObject
	}
	values, _ := shape.ParseYAML(app.Values) // the codec has checked it
	return values
}

func hasSecretValues(v *appView) bool {
	return v.Input("values").HasSecrets() || v.Input("valuesObject").HasSecrets()
}

// wantedValues are the program's, whole. A program that has never declared any leaves them as they are.
func wantedValues(op *appOp) rancher.Object {
	values := op.Args.values()
	if values == nil && op.OldArgs.values() == nil {
		return op.Live.Map("release", "values")
	}
	return values
}

// hideValues takes single values out of Helm's words, where the engine knows only the secret text as a whole.
func hideValues(op *appOp, message string) string {
	if !op.Input("values").Secret() && op.Args.declaresValues() {
		return message
	}
	values := shape.FromStruct(AppArgs{ValuesObject: wantedValues(op)}).Get("valuesObject")
	return redact.Text(message, shape.Secrets(values.WithSecret(true))...)
}
