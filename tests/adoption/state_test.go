// Package adoption_test moves stacks and programs of the bridged provider to this one, through the Pulumi engine.
package adoption_test

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pulumi/pulumi-rancher2/tests/bridged"
)

// TestBridgedStatePreviewsNoChange has every entry twice in one stack: under the default provider, which has no
// server, and under an explicit one, whose server must hear nothing.
func TestBridgedStatePreviewsNoChange(t *testing.T) {
	t.Parallel()
	surface, entries := bridged.ReadSurface(t), bridged.Entries(t)
	for form, inForm := range map[string]func(bridged.Entry) bridged.Entry{
		"recorded":  func(e bridged.Entry) bridged.Entry { return e },
		"published": func(e bridged.Entry) bridged.Entry { return e.Published(surface) },
	} {
		t.Run(form, func(t *testing.T) {
			t.Parallel()
			server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				t.Errorf("the provider asked for %s %s", r.Method, r.URL)
				w.WriteHeader(http.StatusBadRequest)
			}))
			defer server.Close()
			login := map[string]any{"apiUrl": server.URL, "tokenKey": bridged.Seal(t, "token-abcde:made-up")}

			old := newBridgedStack(t)
			for _, entry := range entries {
				entry = inForm(entry)
				if entry.Name != "Bootstrap" { // it needs a provider of its own
					old.addWithDefaultProvider(entry)
				}
				old.addWithExplicitProvider(entry, login)
				if entry.Name == "Project" {
					old.addWithDefaultProvider(edited(entry))
				}
			}
			stack := old.load()

			plan := stack.Preview("--show-sames")
			assert.Equal(t, []string{"update edited: description"}, plan.Changes())
			same := 0
			for _, step := range plan.Steps {
				if step.Op == "same" {
					same++
				} else if step.URN.Name() != "edited" {
					// Pulumi keeps a default provider for each version, and does not count their exchange as a change.
					assert.Regexp(t, "^(create|delete) default", step.Op+" "+step.URN.Name())
				}
			}
			assert.GreaterOrEqual(t, same, 2*len(entries))
			if form == "recorded" {
				return // users have the other form, and a run of the engine is slow
			}

			old.program["edited"] = old.program["Project"]
			stack.SetProgram(old.programText())
			stack.Up()
			adopted := stack.Resources()
			for _, entry := range entries {
				assert.Equal(t, entry.Resource.ID, adopted["explicit-"+entry.Name].ID)
				assert.Equal(t, entry.Resource.Inputs["name"], adopted["explicit-"+entry.Name].Inputs["name"], entry.Name)
				if entry.Name != "Bootstrap" {
					assert.Equal(t, entry.Resource.ID, adopted[entry.Name].ID)
					assert.NotContains(t, adopted[entry.Name].Provider, "13_0_0", "%s is still the bridged provider's", entry.Name)
				}
			}
		})
	}
}

// edited is an entry whose program has changed, which shows that the preview does compare.
func edited(entry bridged.Entry) bridged.Entry {
	entry.Name, entry.Program = "edited", with(entry.Program, map[string]any{"description": "Another"})
	return entry
}
