package sandbox

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
	"github.com/pulumi/pulumi-rancher2/tests/recorded"
)

type exchange struct {
	Method, Path      string
	Status            int
	Request, Response any
	Injected          any
}

type step struct{ Exchanges []exchange }

// recording is a resource's lifecycle on a real Rancher, or one lookup.
type recording struct {
	step
	Steps []step
	text  string
}

func loadRecordings(t *testing.T) map[string]recording {
	t.Helper()
	all := map[string]recording{}
	for _, name := range recorded.Names(t, "rancher/lifecycles", 101) {
		r := recorded.Read[recording](t, "rancher/lifecycles/"+name)
		if r.text = recorded.Text(t, "rancher/lifecycles/"+name); r.Steps == nil {
			r.Steps = []step{r.step}
		}
		all[name] = r
	}
	return all
}

// generated matches the names that Rancher makes up.
var generated = regexp.MustCompile(`(?:(?:p|u|c|cc|gr|grb|rt|nd|kd|oc|token|nc-[a-z-]+|helm-operation)-[b-df-hj-np-tv-z24-9]{5}` +
	`|c-m-[a-z0-9]{8}|client-[a-z0-9]{10}|kubeconfig-user-[a-z0-9]{10})\b`)

// prerequisites names the recordings whose objects this one uses, in the order to make them.
func prerequisites(name string, all map[string]recording) (needed []string) {
	for _, other := range slices.Sorted(maps.Keys(all)) {
		if other == name || !slices.ContainsFunc(all[other].Steps[0].Exchanges, func(e exchange) bool {
			id := tree.Str(tree.AsObject(e.Response), "id")
			return e.Status == 201 && !strings.HasPrefix(id, "token-") &&
				(strings.Contains(all[name].text, `"`+id+`"`) || strings.Contains(all[name].text, `"local://`+id+`"`))
		}) {
			continue
		}
		for _, first := range append(prerequisites(other, all), other) {
			if !slices.Contains(needed, first) {
				needed = append(needed, first)
			}
		}
	}
	return needed
}
