package provider

import (
	"context"
	"os"
	"slices"
	"strings"

	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/protocol"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// Config says which Rancher server to manage, and how to log in to it.
type Config struct {
	// APIURL is the server's address, with or without `/v3`. Read from `RANCHER_URL` when unset.
	APIURL string `pulumi:"apiUrl,optional"`
	// TokenKey is an API token, as `token-xxxxx:secret`. Read from `RANCHER_TOKEN_KEY` when unset.
	TokenKey string `pulumi:"tokenKey,optional" provider:"secret"`
	// AccessKey is the part of an API token before the colon. Read from `RANCHER_ACCESS_KEY` when unset.
	AccessKey string `pulumi:"accessKey,optional" provider:"secret"`
	// SecretKey is the part of an API token after the colon. Read from `RANCHER_SECRET_KEY` when unset.
	SecretKey string `pulumi:"secretKey,optional" provider:"secret"`
	// Username logs a local user in when no token is given. The session ends with the command. Read from
	// `RANCHER_USERNAME` when unset.
	Username string `pulumi:"username,optional"`
	// Password is the password of `username`. Read from `RANCHER_PASSWORD` when unset.
	Password string `pulumi:"password,optional" provider:"secret"`
	// ProxyURL is an http, https or socks5 proxy to reach Rancher through, in place of `HTTPS_PROXY`. It may
	// hold a user name and password.
	ProxyURL string `pulumi:"proxyUrl,optional" provider:"secret"`
	// CACerts holds PEM certificates to trust besides the system's. Read from `RANCHER_CA_CERTS` when unset.
	CACerts string `pulumi:"caCerts,optional" wire:",pem"`
	// Insecure accepts any server certificate. Read from `RANCHER_INSECURE` when unset.
	Insecure bool `pulumi:"insecure,optional" default:"false"`
	// Bootstrap lets the provider start without credentials and wait for a server that is not up yet, for
	// the Bootstrap resource. Read from `RANCHER_BOOTSTRAP` when unset.
	Bootstrap bool `pulumi:"bootstrap,optional" default:"false"`
	// Timeout is how long a request is retried while the server is busy or away. Read from `RANCHER_TIMEOUT` when unset.
	Timeout string `pulumi:"timeout,optional" wire:",duration" default:"120s"`
	// DisruptionPolicy says what a change does that would replace, restart or remove a cluster's machines:
	// show a warning, fail unless the resource sets `allowDisruption` or `allowedDisruptions`, or pass in silence.
	// `RANCHER_DISRUPTION_POLICY` overrides it for one run.
	DisruptionPolicy string `pulumi:"disruptionPolicy,optional" enum:"warn,deny,allow" default:"warn"`
	// AdoptExisting makes a new resource take over the object that already has its name, where there is exactly
	// one. Destroying the resource then deletes that object.
	AdoptExisting bool `pulumi:"adoptExisting,optional" default:"false"`
	// Reidentify makes a refresh accept the objects that it finds under the stored IDs, and the server that has them.
	// Set it for one refresh after Rancher has been restored from a backup. Read from `RANCHER_REIDENTIFY` when unset.
	Reidentify bool `pulumi:"reidentify,optional" default:"false"`
	// Strict turns a preview's warnings about mistakes into errors. Read from `RANCHER_STRICT` when unset.
	Strict bool `pulumi:"strict,optional" default:"false"`
	// ReportUndeclared makes a refresh name the fields that the program does not declare and that differ from the
	// server's defaults. Read from `RANCHER_REPORT_UNDECLARED` when unset.
	ReportUndeclared bool `pulumi:"reportUndeclared,optional" default:"false"`
	// Retries has no effect.
	Retries int `pulumi:"retries,optional" deprecated:"requests are retried until timeout has passed"`
}

// environment names the variable behind each setting. They are read here and not in the SDKs, so that
// their values stay out of state.
var environment = map[string]string{
	"apiUrl": "RANCHER_URL", "tokenKey": "RANCHER_TOKEN_KEY", "accessKey": "RANCHER_ACCESS_KEY",
	"secretKey": "RANCHER_SECRET_KEY", "caCerts": "RANCHER_CA_CERTS", "insecure": "RANCHER_INSECURE",
	"disruptionPolicy": "RANCHER_DISRUPTION_POLICY",
	"bootstrap":        "RANCHER_BOOTSTRAP", "timeout": "RANCHER_TIMEOUT",
	"username": "RANCHER_USERNAME", "password": "RANCHER_PASSWORD", "reidentify": "RANCHER_REIDENTIFY",
	"strict": "RANCHER_STRICT", "reportUndeclared": "RANCHER_REPORT_UNDECLARED",
}

// pulumiSettings are the entries that Pulumi itself puts in a provider's inputs.
var pulumiSettings = []string{"version", "pluginDownloadURL"}

// effective lays the settings over the environment and the defaults.
func effective(settings property.Map) (property.Map, []shape.Problem) {
	settings = settings.Delete(pulumiSettings...)
	outranked := outrankedLogins(settings)
	for _, field := range shape.Of[Config]().Fields {
		if isGiven(settings.Get(field.Name)) {
			continue
		}
		settings = settings.Set(field.Name, field.Default)
		if text := os.Getenv(environment[field.Name]); text != "" && !slices.Contains(outranked, field.Name) {
			settings = settings.Set(field.Name, property.New(text))
		}
	}
	// This variable is for one run, so it outranks the stack's setting.
	if policy := strings.TrimSpace(os.Getenv(environment["disruptionPolicy"])); policy != "" {
		settings = settings.Set("disruptionPolicy", property.New(strings.ToLower(policy)))
	}
	return shape.Of[Config]().Check(settings)
}

// outrankedLogins names the settings whose variables are ignored, since the program logs in another way.
func outrankedLogins(settings property.Map) []string {
	switch {
	case isGiven(settings.Get("tokenKey")), isGiven(settings.Get("accessKey")) && isGiven(settings.Get("secretKey")):
		return []string{"tokenKey", "accessKey", "secretKey", "username", "password"}
	case isGiven(settings.Get("username")):
		return []string{"tokenKey", "accessKey", "secretKey"}
	}
	return nil
}

func isGiven(v property.Value) bool {
	return !v.IsNull() && (!v.IsString() || strings.TrimSpace(v.AsString()) != "")
}

func (*instance) CheckConfig(ctx context.Context, req protocol.Request) (protocol.Checked, error) {
	response := protocol.Checked{Inputs: req.Inputs}
	for _, field := range shape.Of[Config]().Fields {
		value := req.Inputs.Get(field.Name)
		if field.Secret && !value.IsNull() {
			response.Inputs = response.Inputs.Set(field.Name, value.WithSecret(true))
		}
		if field.Deprecated != "" && !value.IsNull() && !shape.IsDefaulted(req.Inputs, field.Name) {
			protocol.LogOf(ctx).Warning(field.Name + " is deprecated: " + field.Deprecated)
		}
	}
	_, problems := effective(req.Inputs)
	response.Failures = engine.Refusals(problems)
	return response, nil
}

// DiffConfig never asks for a replacement, which would replace every resource of the provider.
func (*instance) DiffConfig(_ context.Context, req protocol.Request) (protocol.Diff, error) {
	stored := req.OldInputs
	if stored.Len() == 0 {
		stored = req.Outputs
	}
	old, _ := effective(shape.Of[Config]().Declared(stored))
	next, _ := effective(req.Inputs)
	return engine.DetailedDiff(shape.Of[Config]().Diff(old, next, property.Map{})), nil
}
