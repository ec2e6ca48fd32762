package provider

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/protocol"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

type texts map[string]string

func (values texts) properties() (properties property.Map) {
	for name, value := range values {
		properties = properties.Set(name, property.New(value))
	}
	return properties
}

// startSandbox also hides the developer's own settings.
func startSandbox(t *testing.T) *sandbox.Server {
	for _, variable := range environment {
		t.Setenv(variable, "")
	}
	server, err := sandbox.Start(sandbox.Options{})
	require.NoError(t, err)
	t.Cleanup(server.Close)
	t.Setenv("RANCHER_URL", server.URL)
	t.Setenv("RANCHER_CA_CERTS", server.CACert)
	return server
}

func configured(t *testing.T, settings texts) *instance {
	i := newInstance()
	require.NoError(t, i.Configure(t.Context(), settings.properties()))
	return i
}

func askForASetting(t *testing.T, i *instance) error {
	_, _, err := i.Invoke(t.Context(), engine.Token("getSetting"), texts{"name": "server-url"}.properties())
	return err
}

func TestWaysToLogIn(t *testing.T) {
	server := startSandbox(t)
	const wrongToken = "token-nope:wrong"
	for name, c := range map[string]struct {
		settings, variables texts
		refusal             string
	}{
		"a token with a trailing newline":      {settings: texts{"tokenKey": server.Token + "\n"}},
		"a token in the environment":           {variables: texts{"RANCHER_TOKEN_KEY": server.Token}},
		"a password with a trailing newline":   {settings: texts{"username": "admin", "password": server.Password + "\r\n"}},
		"a password in the environment":        {settings: texts{"username": "admin"}, variables: texts{"RANCHER_PASSWORD": server.Password}},
		"a user outranks an inherited token":   {settings: texts{"username": "admin", "password": server.Password}, variables: texts{"RANCHER_TOKEN_KEY": wrongToken}},
		"a token outranks an inherited user":   {settings: texts{"tokenKey": server.Token}, variables: texts{"RANCHER_USERNAME": "nobody"}},
		"a wrong password":                     {settings: texts{"username": "admin", "password": "not-the-password"}, refusal: "the username or password is wrong"},
		"a user without a password":            {settings: texts{"username": "admin"}, refusal: "password is not set"},
		"nothing":                              {refusal: "no credentials"},
		"half of a key pair counts as nothing": {settings: texts{"accessKey": "token-abcde"}, refusal: "no credentials"},
	} {
		t.Run(name, func(t *testing.T) {
			for variable, value := range c.variables {
				t.Setenv(variable, value)
			}
			if err := askForASetting(t, configured(t, c.settings)); c.refusal == "" {
				require.NoError(t, err)
			} else {
				require.ErrorContains(t, err, c.refusal)
				require.NotContains(t, err.Error(), "not-the-password")
			}
		})
	}
}

func TestALoginEndsWithThePlugin(t *testing.T) {
	server := startSandbox(t)
	before := server.Objects()
	i := configured(t, texts{"username": "admin", "password": server.Password})
	require.Empty(t, server.Requests(), "Configure asks nothing")

	require.NoError(t, askForASetting(t, i))
	require.NoError(t, askForASetting(t, i))
	require.Len(t, server.Objects(), len(before)+1, "one session serves every request")
	i.close()
	require.Equal(t, before, server.Objects())
}

func TestAGivenTokenOutlivesThePlugin(t *testing.T) {
	server := startSandbox(t)
	for range 2 {
		i := configured(t, texts{"tokenKey": server.Token})
		require.NoError(t, askForASetting(t, i))
		i.close()
	}
}

func TestProxyURLIsUsedAndItsPasswordIsNotShown(t *testing.T) {
	server := startSandbox(t)
	var target atomic.Value
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		target.Store("https://" + r.Host)
		w.WriteHeader(http.StatusProxyAuthRequired)
	}))
	defer proxy.Close()

	err := askForASetting(t, configured(t, texts{"tokenKey": server.Token, "proxyUrl": "http://me:proxy-password@" + proxy.Listener.Addr().String()}))
	require.ErrorContains(t, err, "answered 407")
	require.NotContains(t, err.Error(), "proxy-password")
	require.Equal(t, server.URL, target.Load())
}

func TestCredentialsAreSecretInTheProvidersState(t *testing.T) {
	settings := texts{"tokenKey": "a:b", "accessKey": "a", "secretKey": "b", "password": "c", "proxyUrl": "http://u:p@proxy.example.com"}
	checked, err := newInstance().CheckConfig(t.Context(), protocol.Request{Inputs: settings.properties()})
	require.NoError(t, err)
	for name := range settings {
		require.True(t, checked.Inputs.Get(name).Secret(), name)
	}
}

func TestNoSettingReplacesTheProvider(t *testing.T) {
	startSandbox(t)
	for name, value := range (texts{
		"apiUrl": "https://other.example.com", "tokenKey": "token-b:new", "timeout": "5m", "insecure": "true",
		"username": "admin", "proxyUrl": "http://proxy.example.com", "adoptExisting": "true", "disruptionPolicy": "deny",
	}) {
		old := texts{"apiUrl": "https://rancher.example.com", "tokenKey": "token-a:old"}.properties()
		diff, err := newInstance().DiffConfig(t.Context(), protocol.Request{OldInputs: old, Inputs: old.Set(name, property.New(value))})
		require.NoError(t, err)
		require.Contains(t, diff.Changes, name)
		require.False(t, diff.Changes[name].Replace, name)
	}
}

func TestUnknownSettingsFailOnlyWhatNeedsTheServer(t *testing.T) {
	startSandbox(t)
	session, err := newSession(property.Map{}.Set("apiUrl", shape.Unknown).Set("tokenKey", shape.Unknown))
	require.NoError(t, err)
	require.Nil(t, session.Client)
	require.ErrorContains(t, session.Unusable, "not known yet")
}

func TestCertificatesAsPeoplePasteThem(t *testing.T) {
	server := startSandbox(t)
	clean := server.CACert
	for name, pasted := range map[string]string{
		"CRLF":     strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":       strings.ReplaceAll(clean, "\n", "\r"),
		"BOM":      "\uFEFF" + clean,
		"indented": "\n    " + strings.ReplaceAll(clean, "\n", "\n    "),
		"no end":   strings.TrimSpace(clean),
	} {
		i := configured(t, texts{"tokenKey": server.Token, "caCerts": pasted})

		require.NoError(t, askForASetting(t, i), name)
		require.Equal(t, clean, i.Session.Load().Client.CACerts(), name)
	}
}

func TestTheDisruptionPolicyOfOneRunOutranksTheStacks(t *testing.T) {
	for variable, want := range (texts{"": "deny", "allow": "allow", " Warn" + "\n": "warn", "never": ""}) {
		t.Setenv("RANCHER_DISRUPTION_POLICY", variable)
		settings, problems := effective(texts{"disruptionPolicy": "deny"}.properties())
		if want == "" {
			require.ErrorContains(t, problems[0], `disruptionPolicy: "never" is not one of warn, deny, allow`)
		} else {
			require.Equal(t, want, settings.Get("disruptionPolicy").AsString())
		}
	}
}
