package guarantees

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest/cases"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
	"github.com/pulumi/pulumi-rancher2/tests/tally"
)

var holdsEntries = regexp.MustCompile(`^/k8s/.*/(secrets|configmaps)$`)

// TestBytesThatAreNotTextSurvive takes each case that makes a secret or a config map, and puts such bytes there.
func TestBytesThatAreNotTextSurvive(t *testing.T) {
	remade := tally.AtLeast(t, 5, "objects made again from an import")
	forCases(t, 9, func(t *testing.T, c cases.Case) {
		found := false
		live(t, c, func(l *life) {
			for _, request := range l.mustRun(creating) {
				path := request.Path + "/" + l.subject.Out().String("name")
				if request.Method == http.MethodPost && holdsEntries.MatchString(request.Path) && l.subject.Out().String("name") != "" && l.Exists(path) {
					found = true
					remade.Add(l.keepBytes(c, path))
					return
				}
			}
		})
		if !found {
			t.Skip("it is neither a secret nor a config map")
		}
	})
}

func (l *life) keepBytes(c cases.Case, path string) (remade int) {
	bytes, text, field := inBase64("\xfe\xed\x00\x02key\xff\x80"), inBase64("words"), "data"
	if strings.Contains(path, "/configmaps/") {
		field = "binaryData"
	}
	l.Edit(path, Props{field: Props{"bytes": bytes}})
	l.Edit(path, Props{"data": Props{"words": text}})
	requireWhole := func(after string, r *providertest.Resource) {
		require.Equal(l.T, bytes, l.Get(path).String(field, "bytes"), "after %s", after)
		mapLeaves(property.Map{}.Set("inputs", property.New(r.Inputs)).Set("outputs", property.New(r.Outputs)), func(path property.Path, v property.Value) property.Value {
			assert.False(l.T, v.IsString() && strings.ContainsRune(v.AsString(), utf8.RuneError), "%s is damaged after %s", shape.PathText(path), after)
			return v
		})
	}
	requireWhole("a refresh", l.subject.MustRefresh())
	l.subject.MustBeClean(l.first)
	requireWhole("an update", l.subject.MustUp(l.second))

	imported, err := l.Import(c.Kind, c.IDToImport(l.subject))
	require.NoError(l.T, err)
	requireWhole("an import", imported)
	program := providertest.PropsOf(imported.Inputs)
	imported.MustRefresh().MustBeClean(program)
	if !strings.Contains(fmt.Sprint(pathsIn(imported.Inputs)), "words") {
		return 0 // the resource has fixed entries, so its program declares no others
	}
	require.NoError(l.T, imported.Destroy())
	requireWhole("a replacement", imported.MustUp(program))
	return 1
}
