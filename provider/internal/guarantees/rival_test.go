package guarantees

import (
	"fmt"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest/cases"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
	"github.com/pulumi/pulumi-rancher2/tests/tally"
)

// rivalEdit is a label, an annotation and a field that the provider does not model.
const rivalEdit = `{"metadata": {"labels": {"rival": "ui"}, "annotations": {"example.com/rival": "ui"}}, "rivalField": {"by": "ui"}}`

// TestARivalWriterKeepsItsFields edits the object just before each request of an update.
func TestARivalWriterKeepsItsFields(t *testing.T) {
	checked := tally.AtLeast(t, 250, "races")
	forCases(t, 90, func(t *testing.T, c cases.Case) {
		if c.Replaces {
			t.Skip("its edit makes a new object")
		}
		var requests []sandbox.Request
		live(t, c, func(l *life) {
			l.mustRun(creating)
			requests = slices.DeleteFunc(l.mustRun(updating), func(r sandbox.Request) bool { return !inForeground(r) })
		})
		for i, request := range requests {
			t.Run(fmt.Sprint("before request ", i), func(t *testing.T) {
				live(t, c, func(l *life) { checked.Add(l.raceWithRival(i, request)) })
			})
		}
	})
	fmt.Printf("rival writer: %d races\n", checked.Count())
}

func (l *life) raceWithRival(i int, request sandbox.Request) (checked int) {
	l.mustRun(creating)
	var edited []sandbox.Stored
	fault := sandbox.Fault{Kind: sandbox.Before, Match: inForeground, Skip: i, Do: func() {
		edited = l.Sandbox.Stored()
		edited = slices.DeleteFunc(edited, func(stored sandbox.Stored) bool { return stored.Revision <= l.born })
		for _, stored := range edited {
			l.Sandbox.Edit(stored, rivalEdit)
		}
	}}
	if request.Method == http.MethodPut && strings.HasPrefix(request.Path, "/v3/") {
		// Norman takes no precondition, and reports only a rival that comes between its own read and write.
		fault.Kind = sandbox.Conflict
	}
	l.Sandbox.Inject(fault)
	requests := l.mustRun(updating)

	for _, stored := range edited {
		after := rancher.Object(l.Sandbox.Current(stored))
		if after == nil || !slices.ContainsFunc(requests, func(r sandbox.Request) bool { return edits(r, stored) }) {
			continue
		}
		checked = 1
		where := fmt.Sprintf("%s %s, edited before %s %s", stored.Resource, stored.Name, request.Method, request.Path)
		require.Equal(l.T, "ui", after.String("metadata", "labels", "rival"), "the label of %s", where)
		require.Equal(l.T, "ui", after.String("metadata", "annotations", "example.com/rival"), "the annotation of %s", where)
		// The server itself prunes a machine config to its driver's fields.
		if !strings.HasSuffix(stored.Resource, ".rke-machine-config.cattle.io") {
			require.Equal(l.T, "ui", after.String("rivalField", "by"), "the field of %s", where)
		}
	}
	l.subject.MustRefresh().MustBeClean(l.second)
	return checked
}

// inForeground leaves out watches, which open at no fixed place among the other requests.
func inForeground(request sandbox.Request) bool { return !strings.Contains(request.Path, "watch=true") }

// edits reports whether a request writes to the object, as opposed to one that a controller derives from it.
func edits(request sandbox.Request, stored sandbox.Stored) bool {
	route, _ := url.PathUnescape(request.Path)
	name := path.Base(route)
	plural, _, _ := strings.Cut(stored.Resource, ".")
	sameType := strings.HasPrefix(route, "/v3/") || strings.Contains(route, "/"+plural+"/")
	return (request.Method == http.MethodPut || request.Method == http.MethodPatch) && sameType &&
		name[strings.LastIndex(name, ":")+1:] == stored.Name && (plural != "namespaces" || strings.Contains(route, "/namespaces/"+name))
}
