package server_test

import (
	"fmt"
	"net/http"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

const newPassword = "a-new-admin-password"

// freshServer returns a stack in bootstrap mode, and the inputs of its first login.
func freshServer(t *testing.T) (*providertest.Stack, Props) {
	t.Helper()
	s := providertest.OnSandbox(t, sandbox.Options{FirstLogin: true})
	s.Configure(Props{"bootstrap": true, "tokenKey": nil})
	return s, Props{"initialPassword": s.Sandbox.Password, "password": newPassword}
}

// liveTokens lists the tokens that a Bootstrap has made, and that still work.
func liveTokens(t *testing.T, admin *rancher.Client) (ids []string) {
	t.Helper()
	tokens, err := admin.List(t.Context(), "/v3/tokens")
	require.NoError(t, err)
	for _, token := range tokens {
		if token.Bool("isDerived") && !token.Bool("expired") && token.String("description") == "Pulumi bootstrap admin token" {
			ids = append(ids, token.String("id"))
		}
	}
	return ids
}

func mustBeBootstrapped(t *testing.T, s *providertest.Stack, bootstrap *providertest.Resource) {
	t.Helper()
	out := bootstrap.Out()
	admin, err := s.Admin.Login(t.Context(), "admin", out.String("password"))
	require.NoError(t, err)
	require.Equal(t, out.String("password"), out.String("currentPassword"))
	require.Equal(t, []string{out.String("tokenId")}, liveTokens(t, admin))

	second := s.With(Props{"bootstrap": nil, "apiUrl": out.At("url"), "tokenKey": out.At("token")})
	require.Equal(t, "false", second.MustInvoke("getSetting", Props{"name": "first-login"}).String("value"))
	require.NotEmpty(t, second.MustInvoke("getSetting", Props{"name": "server-url"}).String("value"))
}

// On a real Rancher this changes the admin's password, so it runs only when it is given the present one.
func TestBootstrapOnAFreshRancher(t *testing.T) {
	s, inputs := freshServer(t)
	if providertest.OnRealRancher() {
		if inputs["initialPassword"] = os.Getenv("RANCHER_INITIAL_PASSWORD"); inputs["initialPassword"] == "" {
			t.Skip("RANCHER_INITIAL_PASSWORD is not set")
		}
		s = providertest.New(t).With(Props{"bootstrap": true, "tokenKey": nil})
	}
	bootstrap := s.Create("Bootstrap", inputs)
	mustBeBootstrapped(t, s, bootstrap)
	bootstrap.MustRefresh().MustBeClean(inputs)

	_, err := s.Admin.WithToken(bootstrap.Out().String("token")).Delete(t.Context(), "/v3/tokens/"+bootstrap.Out().String("tokenId"))
	require.NoError(t, err)
	mustBeBootstrapped(t, s, bootstrap.MustRefresh().MustUp(inputs))

	back := inputs.With(Props{"password": inputs["initialPassword"], "tokenTtl": 3600})
	mustBeBootstrapped(t, s, bootstrap.MustUp(back))
	bootstrap.MustRefresh().MustBeClean(back)
}

func TestBootstrapNeedsNoCredentials(t *testing.T) {
	t.Parallel()
	for name, credentials := range map[string]Props{
		"unset":          nil,
		"empty":          {"tokenKey": "", "accessKey": "", "secretKey": ""},
		"half of a pair": {"accessKey": "token-abcde", "secretKey": ""},
	} {
		t.Run(name, func(t *testing.T) {
			s, inputs := freshServer(t)
			s.Configure(credentials)
			bootstrap := s.Resource("Bootstrap", "admin")
			require.True(t, bootstrap.MustPreview(inputs).Outputs.At("token").IsComputed())
			require.Empty(t, s.Sandbox.Writes())

			mustBeBootstrapped(t, s, bootstrap.MustUp(inputs))
			for _, name := range []string{"initialPassword", "password", "currentPassword", "token"} {
				require.True(t, bootstrap.Out().At(name).Secret(), name)
			}
			s.Create("Project", Props{"clusterId": "local"}) // the same provider has the token now
		})
	}
}

// Each request in turn is refused, either before or after Rancher acts on it.
func TestBootstrapResumesAfterAnyStep(t *testing.T) {
	t.Parallel()
	for name, edit := range map[string]Props{"create": nil, "update": {"password": "yet-another-password", "tokenTtl": 3600}, "random password": {"password": nil}} {
		for _, kind := range []sandbox.FaultKind{sandbox.Reply, sandbox.ReplyAfter} {
			t.Run(fmt.Sprint(name, "/", kind), func(t *testing.T) {
				t.Parallel()
				step, struck := 0, true
				for ; struck; step++ {
					s, inputs := freshServer(t)
					bootstrap := s.Resource("Bootstrap", "admin")
					if name == "update" {
						bootstrap.MustUp(inputs)
					}
					struck = false
					s.Sandbox.Inject(sandbox.Fault{Skip: step, Kind: kind, Status: http.StatusInternalServerError, Do: func() { struck = true }})
					t.Logf("request %d: %v", step, bootstrap.Up(inputs.With(edit)))

					s.Sandbox.ClearFaults()
					s.Configure(nil)
					mustBeBootstrapped(t, s, bootstrap.MustUp(inputs.With(edit)))
					bootstrap.MustBeClean(inputs.With(edit))
					s.Sandbox.Close()
				}
				require.Greater(t, step, 5, "so few requests cannot be a whole bootstrap")
			})
		}
	}
}

func TestBootstrapRunsAgainWhenItsStateWasLost(t *testing.T) {
	t.Parallel()
	s, inputs := freshServer(t)
	require.NoError(t, s.Create("Bootstrap", inputs).Destroy())
	require.Empty(t, liveTokens(t, s.Admin))

	s.Configure(nil)
	mustBeBootstrapped(t, s, s.Create("Bootstrap", inputs))
}

func TestBootstrapRecoversByPasswordWhenItsTokenHasExpired(t *testing.T) {
	t.Parallel()
	s, inputs := freshServer(t)
	inputs = inputs.With(Props{"password": nil, "tokenTtl": 3600})
	bootstrap := s.Create("Bootstrap", inputs)
	before := bootstrap.Out()
	s.Sandbox.Advance(2 * time.Hour)
	s.Configure(nil)

	s.Sandbox.ResetRequests()
	plan := bootstrap.MustRefresh().MustPreview(inputs)
	require.Empty(t, s.Sandbox.Writes(), "neither a refresh nor a preview logs in")
	require.Equal(t, "update", plan.Step)
	require.True(t, plan.Outputs.At("token").IsComputed(), "dependents get the new token")

	mustBeBootstrapped(t, s, bootstrap.MustUp(inputs))
	require.NotEqual(t, before.String("token"), bootstrap.Out().String("token"))
	require.Equal(t, before.String("password"), bootstrap.Out().String("password"))
}

func TestBootstrapKeepsItsTokenThroughAChangeOfPassword(t *testing.T) {
	t.Parallel()
	s, inputs := freshServer(t)
	bootstrap := s.Create("Bootstrap", inputs)
	token, edited := bootstrap.Out().String("token"), inputs.With(Props{"password": "yet-another-password"})

	require.Equal(t, token, bootstrap.MustPreview(edited).Outputs.String("token"))
	mustBeBootstrapped(t, s, bootstrap.MustUp(edited))
	require.Equal(t, token, bootstrap.Out().String("token"))
}

func TestBootstrapSetsTheAddressThatAgentsUse(t *testing.T) {
	t.Parallel()
	s, inputs := freshServer(t)
	serverURL := func() string { return s.Get("/v3/settings/server-url").String("value") }
	bootstrap := s.Create("Bootstrap", inputs)
	require.Equal(t, s.Sandbox.URL, serverURL())

	public := inputs.With(Props{"serverUrl": " https://rancher.example.com/v3/"})
	bootstrap.MustUp(public).MustRefresh().MustBeClean(public)
	require.Equal(t, "https://rancher.example.com", serverURL())
	require.Equal(t, s.Sandbox.URL, bootstrap.Out().String("url"), "a second provider still goes the way that works")
}

func TestBootstrapToleratesMissingSettings(t *testing.T) {
	t.Parallel()
	s, inputs := freshServer(t)
	for _, name := range []string{"ui-default-landing", "first-login"} {
		s.Sandbox.Do(http.MethodDelete, "/v3/settings/"+name, nil)
	}
	inputs = inputs.With(Props{"uiDefaultLanding": "vue"})
	s.Create("Bootstrap", inputs).MustRefresh().MustBeClean(inputs)
	require.Contains(t, s.Log.Warnings(), "uiDefaultLanding: this server has no setting")
}

func TestBootstrapNamesThePasswordThatIsWrong(t *testing.T) {
	t.Parallel()
	s := providertest.OnSandbox(t, sandbox.Options{})
	bootstrap := s.Resource("Bootstrap", "admin")
	require.ErrorContains(t, bootstrap.Up(Props{"initialPassword": "not-the-password"}), "set initialPassword")

	inputs := Props{"initialPassword": s.Sandbox.Password, "password": "short"}
	require.ErrorContains(t, bootstrap.Up(inputs), "password: ")
	mustBeBootstrapped(t, s, bootstrap.MustUp(inputs.With(Props{"password": newPassword})))
}
