package guarantees

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
	"github.com/stretchr/testify/assert"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest/cases"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
	"github.com/pulumi/pulumi-rancher2/tests/tally"
)

// TestAnIDIsNeverBlanked has the server refuse a refresh with a message that names an ID from the resource's state.
func TestAnIDIsNeverBlanked(t *testing.T) {
	named := tally.AtLeast(t, 200, "IDs")
	forEachCase(t, func(t *testing.T, c cases.Case) {
		live(t, c, func(l *life) {
			l.mustRun(creating)
			ids := []string{l.subject.ID}
			catalog.Resource(c.Kind).Signature().Outputs.Visit(l.subject.Outputs, func(f *shape.Field, _ property.Path, v property.Value) {
				if (f.Name == "id" || strings.HasSuffix(f.Name, "Id")) && !f.Secret && v.IsString() && v.AsString() != "" {
					ids = append(ids, v.AsString())
				}
			})
			for _, id := range ids {
				message := "about " + id + " and /v3/things/" + id + "."
				body := must(json.Marshal(Props{"type": "error", "code": "Invalid", "message": message}))
				l.Sandbox.Inject(sandbox.Fault{Status: http.StatusUnprocessableEntity, Body: string(body), Times: -1})
				err := l.subject.Refresh()
				l.Sandbox.ClearFaults()
				if err == nil {
					return // a refresh of this resource reads nothing
				}
				assert.ErrorContains(l.T, err, message)
				named.Add(1)
			}
		})
	})
}
