package provider

import (
	"context"
	"errors"
	"os"
	"strings"
	"time"

	p "github.com/pulumi/pulumi-go-provider"
	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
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
	// show a warning, fail unless the resource sets `allowDisruption`, or pass in silence.
	DisruptionPolicy string `pulumi:"disruptionPolicy,optional" enum:"warn,deny,allow" default:"warn"`
	// Retries has no effect.
	Retries int `pulumi:"retries,optional" deprecated:"requests are retried until timeout has passed"`
}

// environment names the variable behind each setting. They are read here and not in the SDKs, so that
// their values stay out of state.
var environment = map[string]string{
	"apiUrl": "RANCHER_URL", "tokenKey": "RANCHER_TOKEN_KEY", "accessKey": "RANCHER_ACCESS_KEY",
	"secretKey": "RANCHER_SECRET_KEY", "caCerts": "RANCHER_CA_CERTS", "insecure": "RANCHER_INSECURE",
	"bootstrap": "RANCHER_BOOTSTRAP", "timeout": "RANCHER_TIMEOUT",
}

// pulumiSettings are the entries that Pulumi itself puts in a provider's inputs.
var pulumiSettings = []string{"version", "pluginDownloadURL"}

// effective lays the settings over the environment and the defaults.
func effective(settings property.Map) (property.Map, []shape.Problem) {
	settings = settings.Delete(pulumiSettings...)
	// A token in the environment must not outrank a key pair in the program.
	ownLogin := isGiven(settings.Get("tokenKey")) || isGiven(settings.Get("accessKey")) && isGiven(settings.Get("secretKey"))
	for _, field := range shape.Of[Config]().Fields {
		if isGiven(settings.Get(field.Name)) {
			continue
		}
		settings = settings.Set(field.Name, field.Default)
		if text := os.Getenv(environment[field.Name]); text != "" && (!field.Secret || !ownLogin) {
			settings = settings.Set(field.Name, property.New(text))
		}
	}
	return shape.Of[Config]().Check(settings)
}

func isGiven(v property.Value) bool {
	return !v.IsNull() && (!v.IsString() || strings.TrimSpace(v.AsString()) != "")
}

func checkConfig(ctx context.Context, req p.CheckRequest) (p.CheckResponse, error) {
	response := p.CheckResponse{Inputs: req.Inputs}
	for _, field := range shape.Of[Config]().Fields {
		value := req.Inputs.Get(field.Name)
		if field.Secret && !value.IsNull() {
			response.Inputs = response.Inputs.Set(field.Name, value.WithSecret(true))
		}
		if field.Deprecated != "" && !value.IsNull() && !shape.IsDefaulted(req.Inputs, field.Name) {
			p.GetLogger(ctx).Warningf("%s is deprecated: %s", field.Name, field.Deprecated)
		}
	}
	_, problems := effective(req.Inputs)
	for _, problem := range problems {
		response.Failures = append(response.Failures, p.CheckFailure{Property: problem.Path, Reason: problem.Reason})
	}
	return response, nil
}

// diffConfig never asks for a replacement, which would replace every resource of the provider.
func diffConfig(_ context.Context, req p.DiffRequest) (p.DiffResponse, error) {
	stored := req.OldInputs
	if stored.Len() == 0 {
		stored = req.State
	}
	old, _ := effective(shape.Of[Config]().Declared(stored))
	next, _ := effective(req.Inputs)
	return engine.DiffResponse(shape.Of[Config]().Diff(old, next, property.Map{})), nil
}

// newSession makes no request. Settings that are missing or unknown fail only what needs the server.
func newSession(settings property.Map) (*engine.Session, error) {
	settings, problems := effective(settings)
	if len(problems) > 0 {
		return nil, problems[0]
	}
	config := shape.ToStruct[Config](settings)
	session := &engine.Session{
		Bootstrap: config.Bootstrap, DisruptionPolicy: config.DisruptionPolicy, Secrets: shape.Secrets(property.New(settings)),
	}
	token, err := config.token()
	switch {
	case settings.HasComputed():
		session.Unusable = errors.New("the provider's settings are not known yet")
	case config.APIURL == "":
		session.Unusable = errors.New("apiUrl is not set: give it in the provider's configuration or in RANCHER_URL")
	case err != nil:
		session.Unusable = err
	default:
		timeout, _ := time.ParseDuration(strings.TrimSpace(config.Timeout)) // effective has checked it
		session.Client, err = rancher.New(rancher.Config{
			URL: config.APIURL, Token: token, CACerts: config.CACerts, Insecure: config.Insecure,
			Timeout: timeout, AwaitStart: config.Bootstrap, UserAgent: "pulumi-rancher2/" + Version,
		})
		return session, err
	}
	return session, nil
}

func (c Config) token() (string, error) {
	switch {
	case c.TokenKey != "":
		return c.TokenKey, nil
	case c.AccessKey != "" && c.SecretKey != "":
		return strings.TrimSpace(c.AccessKey) + ":" + strings.TrimSpace(c.SecretKey), nil
	case c.Bootstrap:
		return "", nil
	}
	return "", errors.New("no credentials: set tokenKey (RANCHER_TOKEN_KEY), or both accessKey and secretKey")
}
