package auth_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

var (
	directory = Props{
		"servers": []string{"ldap.example.invalid"}, "userSearchBase": "ou=people,dc=example",
		"serviceAccountPassword": "made-up-bind-password", "testUsername": "alice", "testPassword": "made-up-test-password",
	}
	ldap = directory.With(Props{"serviceAccountDistinguishedName": "cn=reader,dc=example"})
)

func TestACertificateWithOtherWhitespaceIsNoDiff(t *testing.T) {
	spellings := []string{anyPEM, strings.TrimSpace(anyPEM), "\ufeff" + strings.ReplaceAll(anyPEM, "\n", " \r\n  ")}
	for id, c := range map[string]struct {
		kind      string
		inputs    Props
		spellings []string
	}{
		"activedirectory": {"AuthConfigActiveDirectory", directory.With(Props{"serviceAccountUsername": "reader"}), spellings},
		"openldap":        {"AuthConfigOpenLdap", ldap, append([]string{inBase64(spellings[2]), inBase64(spellings[1]) + "\n"}, spellings...)},
	} {
		s := providertest.New(t)
		with := func(certificate string) Props {
			return c.inputs.With(Props{"enabled": false, "certificate": certificate})
		}
		config := s.Create(c.kind, with(c.spellings[0]))
		require.Equal(t, strings.TrimSpace(anyPEM), s.Get(storedPath+id).String("certificate"))
		for _, spelling := range c.spellings {
			config.MustRefresh().MustBeClean(with(spelling))
		}
		require.Equal(t, "update", config.MustPreview(with(strings.Replace(anyPEM, "Y2", "Y3", 1))).Step)
	}
}

func TestADroppedAttributeReturnsToRanchersDefault(t *testing.T) {
	s := providertest.New(t)
	inputs := ldap.With(Props{"enabled": false})
	config := s.Create("AuthConfigOpenLdap", inputs.With(Props{"userLoginAttribute": "mail", "port": 636, "tls": true, "userDisabledBitMask": 2}))
	config.MustUp(inputs)

	stored := s.Get(storedPath + "openldap")
	require.Equal(t, []any{"uid", "inetOrgPerson"}, []any{stored["userLoginAttribute"], stored["userObjectClass"]})
	require.Equal(t, []int64{389, 0}, []int64{stored.Int("port"), stored.Int("userDisabledBitMask")})
	require.False(t, stored.Bool("tls"))
}

func TestSettingsThatFailTheTestLoginAreNotSaved(t *testing.T) {
	s := providertest.OnSandbox(t, sandbox.Options{})
	config := s.Resource("AuthConfigOpenLdap", "ldap")
	err := config.Up(ldap.With(Props{"testPassword": "wrong-test-password"}))
	require.ErrorContains(t, err, `the testUsername "alice"`)
	require.Empty(t, config.ID)
	require.False(t, s.Get(storedPath+"openldap").Bool("enabled"))

	config.MustUp(ldap)
	require.ErrorContains(t, config.Up(ldap.With(Props{"servers": []string{"unreachable.example.invalid"}})), "no such host")
	require.Equal(t, []string{"ldap.example.invalid"}, s.Get(storedPath+"openldap").Strings("servers"))
	config.MustBeClean(ldap)
}

func TestOnlyNewSettingsAreTestedAndWithTheRealPassword(t *testing.T) {
	s := providertest.OnSandbox(t, sandbox.Options{})
	inputs := ldap
	config := s.Create("AuthConfigOpenLdap", inputs)
	tests := func(changes Props) (bodies []string) {
		s.Sandbox.ResetRequests()
		inputs = inputs.With(changes)
		config.MustUp(inputs)
		for _, write := range s.Changes() {
			if strings.HasSuffix(write.Path, "testAndApply") {
				bodies = append(bodies, write.Body)
			}
		}
		return bodies
	}
	require.Empty(t, tests(Props{"labels": Props{"team": "payments"}}))
	require.Len(t, tests(Props{"serviceAccountPassword": "made-up-next-password"}), 1)
	bodies := tests(Props{"port": 3389})
	require.Len(t, bodies, 1)
	require.Contains(t, bodies[0], `"serviceAccountPassword":"made-up-next-password"`)
	require.Empty(t, tests(Props{"testUsername": "", "port": 389}))
}

func TestATestLoginLeavesNoTokenButThoseThatWereThere(t *testing.T) {
	s := providertest.OnSandbox(t, sandbox.Options{})
	_, err := s.Admin.Post(t.Context(), "/v3/openLdapConfigs/openldap?action=testAndApply", Props{
		"ldapConfig": ldap.With(Props{"accessMode": "unrestricted"}), "username": "bob", "password": "made-up-password",
	})
	require.NoError(t, err)
	const sessions = "/v3/tokens?isDerived=false"
	inTheUI := s.Get(sessions).List("data")
	require.Len(t, inTheUI, 1)

	s.Sandbox.Inject(sandbox.Fault{Path: "testAndApply", Kind: sandbox.DropAfter})
	s.Create("AuthConfigOpenLdap", ldap.With(Props{"port": 3389}))
	require.Equal(t, inTheUI, s.Get(sessions).List("data"))
}
