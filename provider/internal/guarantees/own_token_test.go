package guarantees

import (
	"encoding/base64"
	"strings"
	"testing"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
	"github.com/stretchr/testify/assert"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest/cases"
	"github.com/pulumi/pulumi-rancher2/tests/tally"
)

// TestNoInputMayHoldTheProvidersToken puts it in each text of a case in turn, plain and in base64 at some alignment.
func TestNoInputMayHoldTheProvidersToken(t *testing.T) {
	named := tally.AtLeast(t, 2000, "refusals that name the token")
	forEachCase(t, func(t *testing.T, c cases.Case) {
		live(t, c, func(l *life) {
			inputs := l.first.Map()
			for i, path := range pathsIn(inputs) {
				if !at(inputs, path).IsString() {
					continue
				}
				plain := "token:" + strings.Repeat(" ", 1+i%3) + l.Sandbox.Token
				for _, text := range []string{plain, base64.StdEncoding.EncodeToString([]byte(plain))} {
					_, err := l.subject.Preview(providertest.PropsOf(withValueAt(inputs, path, property.New(text))))
					if assert.Error(l.T, err, path) && strings.Contains(err.Error(), "holds the provider's own token") {
						named.Add(1)
					}
				}
			}
		})
	})
}
