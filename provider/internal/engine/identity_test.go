package engine_test

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

func settings() providertest.Props {
	return providertest.Props{"clusterId": "local", "name": "settings", "data": providertest.Props{"a": "1"}}
}

func TestAStackThatPointsAtTheWrongServerKeepsItsState(t *testing.T) {
	production, staging := providertest.OnSandbox(t, sandbox.Options{}), providertest.OnSandbox(t, sandbox.Options{})
	made := production.Create("ConfigMapV2", settings())

	astray := staging.Adopt("ConfigMapV2", made.ID, made.Inputs, made.Outputs)

	require.ErrorContains(t, astray.Refresh(), "is another Rancher")
	require.ErrorContains(t, astray.Destroy(), "is another Rancher")
}

func TestANewAddressForTheSameRancherKeepsWorking(t *testing.T) {
	s := providertest.OnSandbox(t, sandbox.Options{PlainHTTP: true})
	made := s.Create("ConfigMapV2", settings())
	target, err := url.Parse(s.Sandbox.URL)
	require.NoError(t, err)
	front := httptest.NewServer(httputil.NewSingleHostReverseProxy(target))
	defer front.Close()

	s.Configure(providertest.Props{"apiUrl": front.URL})

	made.MustRefresh().MustBeClean(settings())
	require.NoError(t, made.Destroy())
	require.Empty(t, s.Log.Warnings())
}

func TestAResourceLeavesStateWithAWarningWhereTheServerCannotBeTold(t *testing.T) {
	production, staging := providertest.OnSandbox(t, sandbox.Options{}), providertest.OnSandbox(t, sandbox.Options{})
	made := production.Create("ConfigMapV2", settings())
	staging.Sandbox.Inject(sandbox.Fault{Path: "install-uuid", Status: http.StatusForbidden, Times: -1})

	require.Empty(t, staging.Adopt("ConfigMapV2", made.ID, made.Inputs, made.Outputs).MustRefresh().ID)

	require.Contains(t, staging.Log.Warnings(), "may be another Rancher")
}

func TestAnObjectThatIsMadeAgainJustBeforeTheDeleteStays(t *testing.T) {
	s := providertest.OnSandbox(t, sandbox.Options{})
	made := s.Create("ConfigMapV2", settings())
	s.Sandbox.Inject(sandbox.Fault{Kind: sandbox.Before, Method: http.MethodDelete, Do: func() {
		for _, stored := range s.Sandbox.Stored() {
			if stored.Name == "settings" && stored.Resource == "configmaps" {
				s.Sandbox.Edit(stored, `{"metadata": {"uid": "another"}}`)
			}
		}
	}})

	require.NoError(t, made.Destroy())

	require.Contains(t, s.Log.Warnings(), "The new one stays")
	require.True(t, s.Exists("/k8s/clusters/local/api/v1/namespaces/default/configmaps/settings"))
}

func TestATakeoverThatCannotBeMarkedHoldsWithinItsRun(t *testing.T) {
	s := providertest.OnSandbox(t, sandbox.Options{})
	old := s.Create("ConfigMapV2", settings())
	s.Configure(providertest.Props{"adoptExisting": true})
	s.Sandbox.Inject(sandbox.Fault{Method: http.MethodPatch, Status: http.StatusForbidden, Times: -1})
	renamed := s.Resource("ConfigMapV2", "renamed").MustUp(settings())

	require.NoError(t, old.Destroy())

	require.NotEmpty(t, renamed.MustRefresh().ID)
}
