package tokens_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

const storedTokens = "/k8s/clusters/local/apis/management.cattle.io/v3/tokens"

func lifetime(t *testing.T, token *Resource) time.Duration {
	t.Helper()
	end, err := time.Parse(time.RFC3339, token.Out().String("expiresAt"))
	require.NoError(t, err)
	return time.Until(end)
}

func TestACappedLifetimeIsNoDiff(t *testing.T) {
	s := providertest.New(t)
	const day = 24 * time.Hour
	for _, inputs := range []Props{{"ttl": 365 * 24 * 3600}, {"ttl": 0}, {}} {
		token := s.Create("Token", inputs)
		require.InDelta(t, 90*day, lifetime(t, token), float64(time.Minute))
		token.MustRefresh().MustBeClean(inputs)
		require.InDelta(t, 90*day, lifetime(t, token), float64(time.Minute))
	}
}

func TestATokenWorksUntilItIsDestroyed(t *testing.T) {
	s := providertest.New(t)
	token := s.Create("Token", Props{"ttl": 3600})
	bearer := token.MustRefresh().Out().String("token")
	require.Equal(t, token.Out().String("accessKey")+":"+token.Out().String("secretKey"), bearer)
	require.True(t, works(s, bearer))
	require.NoError(t, token.Destroy())
	soon(t, func() bool { return !works(s, bearer) }, "it is revoked")
}

func TestRenewal(t *testing.T) {
	for name, c := range map[string]struct {
		inputs   Props
		age      time.Duration
		disabled bool
		step     string
	}{
		"young":                  {inputs: Props{"renewBefore": 600}, age: 45 * time.Minute, step: "same"},
		"within renewBefore":     {inputs: Props{"renewBefore": 600}, age: 55 * time.Minute, step: "replace"},
		"expired":                {age: 2 * time.Hour, step: "replace"},
		"expired, not to renew":  {inputs: Props{"renew": false}, age: 2 * time.Hour, step: "same"},
		"disabled":               {disabled: true, step: "replace"},
		"disabled, not to renew": {inputs: Props{"renew": false}, disabled: true, step: "same"},
	} {
		for _, kind := range []string{"Token", "CustomUserToken"} {
			t.Run(kind+" "+name, func(t *testing.T) {
				t.Parallel()
				s := providertest.OnSandbox(t, sandbox.Options{})
				inputs := c.inputs.With(Props{"ttl": 3600})
				if kind == "CustomUserToken" {
					inputs = inputs.With(Props{"username": "robot", "password": s.Sandbox.AddUser("robot").Password})
				}
				s.Sandbox.Advance(-c.age)
				token := s.Create(kind, inputs)
				s.Sandbox.Advance(c.age)
				if c.disabled {
					s.Edit(storedTokens+"/"+token.ID, Props{"enabled": false})
					token.MustRefresh()
				}

				plan, old := token.MustPreview(inputs), token.Out().String("token")
				require.Equal(t, c.step, plan.Step, "age alone needs no refresh")
				require.Equal(t, c.step, token.MustRefresh().MustPreview(inputs).Step)
				if c.step == "replace" {
					require.False(t, plan.DeleteFirst, "the new token comes before the old one goes")
					require.True(t, plan.Outputs.At("token").IsComputed(), "dependents get the new token")
					token.MustUp(inputs).MustBeClean(inputs)
					require.True(t, works(s, token.Out().String("token")))
					require.False(t, works(s, old))
				}
			})
		}
	}
}

func TestAFailedRenewalKeepsTheOldToken(t *testing.T) {
	s := providertest.OnSandbox(t, sandbox.Options{})
	token := s.Create("Token", Props{"ttl": 3600})
	s.Sandbox.Inject(sandbox.Fault{Method: "POST", Path: "/v3/tokens", Status: 422})
	require.Error(t, token.Up(Props{"ttl": 7200}))
	require.True(t, works(s, token.Out().String("token")))
}

func TestRenewBeforeBeyondTheCapIsSaid(t *testing.T) {
	s := providertest.New(t)
	s.Create("Token", Props{"renewBefore": 100 * 24 * 3600})
	require.Contains(t, s.Log.Warnings(), "every up will replace the token")
}

func TestALostReplyLeavesNoOrphanAndSparesOlderTokens(t *testing.T) {
	s := providertest.OnSandbox(t, sandbox.Options{})
	inputs := Props{"description": "ci"}
	older := s.Create("Token", inputs)
	before := len(s.Get("/v3/tokens").List("data"))

	s.Sandbox.Inject(sandbox.Fault{Method: "POST", Path: "/v3/tokens", Kind: sandbox.DropAfter})
	token := s.Create("Token", inputs)
	require.Len(t, s.Get("/v3/tokens").List("data"), before+1)
	require.True(t, works(s, token.Out().String("token")))
	require.True(t, works(s, older.Out().String("token")))
}

func TestAUsersTokenFollowsTheirPassword(t *testing.T) {
	for _, asAdmin := range []bool{true, false} {
		admin := providertest.New(t)
		robot, user := newUser(admin, "robot")
		s := admin
		if !asAdmin {
			s = admin.AsStandardUser()
		}
		inputs := Props{"username": user["username"], "password": password}
		token := s.Create("CustomUserToken", inputs)
		require.Equal(t, robot.ID, token.Out().String("userId"))
		old := token.Out().String("token")

		robot.MustUp(user.With(Props{"password": newPassword}))
		soon(t, func() bool { return logsIn(s, user, newPassword) }, "the password has changed")
		token.MustRefresh().MustBeClean(inputs)
		token.MustUp(inputs.With(Props{"password": newPassword}))
		soon(t, func() bool { return !works(s, old) }, "the old token is revoked without the old password")

		left, err := s.Admin.WithToken(token.Out().String("token")).List(t.Context(), "/v3/tokens")
		require.NoError(t, err)
		require.Len(t, left, 1, "no session is left")
	}
}

func TestAStandardUserLearnsThatAnothersTokenIsRevoked(t *testing.T) {
	admin := providertest.New(t)
	_, user := newUser(admin, "robot")
	s := admin.AsStandardUser()
	for _, scope := range []any{nil, "local"} {
		inputs := Props{"username": user["username"], "password": password}.With(Props{"clusterId": scope})
		token := s.Create("CustomUserToken", inputs)
		token.MustRefresh().MustBeClean(inputs)

		revoked := token.ID
		_, err := admin.Admin.Delete(t.Context(), storedTokens+"/"+revoked)
		require.NoError(t, err)
		// The step is a create, not a replace, if Rancher still knows the token as a login but no longer as an object.
		soon(t, func() bool { return token.MustRefresh().MustPreview(inputs).Step != "same" }, "it is renewed")
		require.NotEqual(t, revoked, token.MustUp(inputs).ID)
		token.MustRefresh().MustBeClean(inputs)
	}
}

func TestAWrongPasswordMakesNoToken(t *testing.T) {
	s := providertest.New(t)
	token := s.Resource("CustomUserToken", "token")
	require.ErrorContains(t, token.Up(Props{"username": s.Name("nobody"), "password": password}), "the username or password is wrong")
	require.Empty(t, token.ID)
}
