package compat

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

// TestNoOutputIsMarkedSecretTwice holds what the Node.js SDK needs to read a field of a secret object.
func TestNoOutputIsMarkedSecretTwice(t *testing.T) {
	s := providertest.OnSandbox(t, sandbox.Options{})
	keys := providertest.Props{"accessKey": "MADEUPACCESSKEY", "secretKey": "made-up-secret"}
	for _, c := range []struct {
		kind, object, field string
		inputs              providertest.Props
	}{
		{"Cluster", "clusterRegistrationToken", "command", providertest.Props{}},
		{"CloudCredential", "amazonec2CredentialConfig", "secretKey", providertest.Props{"amazonec2CredentialConfig": providertest.Secret(keys)}},
	} {
		r := s.Create(c.kind, c.inputs)
		created, refreshed := r.Outputs, r.MustRefresh().Outputs
		updated := r.MustUp(c.inputs.With(providertest.Props{"description": "Edited"})).Outputs
		results := map[string]providertest.Values{"create": {Map: created}, "refresh": {Map: refreshed}, "update": {Map: updated}}
		if c.kind == "Cluster" {
			results["lookup"] = s.MustInvoke("getCluster", providertest.Props{"name": r.Out().String("name")})
		}
		for step, outputs := range results {
			object := outputs.Get(c.object)
			assert.True(t, object.Secret(), "%s after %s", c.object, step)
			assert.NotEmpty(t, outputs.String(c.object+"."+c.field))
			assert.False(t, object.AsMap().Get(c.field).Secret(), "%s after %s", c.field, step)
		}
	}
}
