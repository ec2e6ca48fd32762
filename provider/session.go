package provider

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

func (i *instance) Configure(_ context.Context, settings property.Map) error {
	session, err := newSession(settings)
	i.Session.Store(session)
	return err
}

// newSession makes no request. Settings that are missing or unknown fail only what needs the server.
func newSession(settings property.Map) (*engine.Session, error) {
	settings, problems := effective(settings)
	if len(problems) > 0 {
		return nil, problems[0]
	}
	config := shape.ToStruct[Config](settings)
	session := &engine.Session{
		Bootstrap: config.Bootstrap, DisruptionPolicy: config.DisruptionPolicy, AdoptExisting: config.AdoptExisting,
		Reidentify: config.Reidentify, Strict: config.Strict, ReportUndeclared: config.ReportUndeclared,
		Secrets: shape.Secrets(property.New(settings.Delete("accessKey"))), // that is the token's ID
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
		log, err := requestLog()
		if err != nil {
			return session, err
		}
		client, err := rancher.New(rancher.Config{
			URL: config.APIURL, Token: token, CACerts: shape.CleanPEM(config.CACerts), Insecure: config.Insecure,
			Username: config.Username, Password: config.password(), ProxyURL: config.ProxyURL,
			Timeout: timeout, AwaitStart: config.Bootstrap, UserAgent: "pulumi-rancher2/" + Version, Log: log,
		})
		if err != nil {
			return session, err
		}
		session.Connect(client)
	}
	return session, nil
}

// token is empty where the client logs in by password, or not at all.
func (c Config) token() (string, error) {
	switch {
	case c.TokenKey != "":
		return c.TokenKey, nil
	case c.AccessKey != "" && c.SecretKey != "":
		return strings.TrimSpace(c.AccessKey) + ":" + strings.TrimSpace(c.SecretKey), nil
	case c.Username != "" && c.Password == "":
		return "", errors.New("password is not set: username needs it, in the provider's configuration or in RANCHER_PASSWORD")
	case c.Username != "" || c.Bootstrap:
		return "", nil
	}
	return "", errors.New("no credentials: set tokenKey (RANCHER_TOKEN_KEY), or accessKey and secretKey, or username and password")
}

// password drops the line end that a file or a pipe leaves. Other white space may be part of it.
func (c Config) password() string { return strings.TrimRight(c.Password, "\r\n") }
