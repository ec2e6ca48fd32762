package engine

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAnIDSplitsIntoItsParts(t *testing.T) {
	for _, c := range []struct {
		form  idForm
		id    string
		parts []string
	}{
		{"{clusterId}.{namespace}/{name}", "c-m-1.shop/tls.example.com", []string{"c-m-1", "shop", "tls.example.com"}},
		{"{clusterId}.{name}", "local.charts.example.com", []string{"local", "charts.example.com"}},
		{"{projectId}.{name}", "local:p-1.checkout", []string{"local:p-1", "checkout"}},
		{"{clusterId}.{apiVersion}/{kind}/{name}", "local.cert-manager.io/v1/Issuer/ca", []string{"local", "cert-manager.io/v1", "Issuer", "ca"}},
		{"{clusterId}.{namespace}/{name}", "local.shop", nil},
		{"{fleetNamespace}/{name}", "fleet-default/a/b", nil},
		{"{id}", "", nil},
	} {
		parsed, ok := c.form.parse(c.id)
		require.Equal(t, c.parts != nil, ok, c.id)
		for i, want := range c.parts {
			require.Equal(t, want, parsed.Get(c.form.names()[i]).AsString(), c.id)
		}
	}
}

// FuzzID holds that an ID which parses loses nothing and has no empty part.
func FuzzID(f *testing.F) {
	for _, id := range []string{"", "local.shop/a.b", "local:p-1.web", "shop.local:p-1.shop:a", "a.apps/v1/Deployment/b/c", "../..", "a.{name}/%2F", "a\n.b"} {
		f.Add(id)
	}
	f.Fuzz(func(t *testing.T, id string) {
		for _, form := range []idForm{
			"{id}", "{fleetNamespace}/{name}", "{clusterId}.{namespace}/{name}", "{namespaceId}.{projectId}.{id}",
			"{clusterId}.{apiVersion}/{kind}/{namespace}/{name}",
		} {
			if parts, ok := form.parse(id); ok {
				require.Equal(t, id, form.format(parts))
				for name, part := range parts.All {
					require.NotEmpty(t, part.AsString(), name)
				}
			}
		}
	})
}
