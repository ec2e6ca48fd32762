package guarantees

import (
	"net/url"
	"strings"
	"testing"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest/cases"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
	"github.com/pulumi/pulumi-rancher2/tests/tally"
)

// oddNames hold what means something in a URL, a selector or a shell, between two words to find it by.
var oddNames = []string{"a/oddstart/oddend", "oddstart?a=1&b=2,c#oddend", `oddstart 100% %2F "x" 'y' oddend`}

// TestOddNamesStayText puts them in each name and reference of a case. The resource may refuse one, and
// then makes nothing. Else the object has that very text, and is found by it.
func TestOddNamesStayText(t *testing.T) {
	ran := tally.AtLeast(t, 160, "names and references")
	forEachCase(t, func(t *testing.T, c cases.Case) {
		var properties []string
		live(t, c, func(l *life) {
			for _, f := range catalog.Resource(c.Kind).Signature().Inputs.Fields {
				if isNameOrReference(f) && l.first[f.Name] != nil {
					properties = append(properties, f.Name)
				}
			}
		})
		for _, name := range properties {
			ran.Run(t, name, func(t *testing.T) {
				for _, odd := range oddNames {
					live(t, c, func(l *life) { l.declareOdd(c, name, odd) })
				}
			})
		}
	})
}

func isNameOrReference(f *shape.Field) bool {
	name := strings.ToLower(f.Name)
	return f.Kind == shape.String && !f.Secret && (f.Replace || strings.HasSuffix(name, "name") || strings.HasSuffix(f.Name, "Id"))
}

func (l *life) declareOdd(c cases.Case, name, odd string) {
	l.Sandbox.ResetRequests()
	inputs := l.first.With(Props{name: odd})
	l.subject.Timeout = shortTimeout
	if err := l.subject.Up(inputs); err == nil {
		l.Sandbox.Settle()
		l.subject.MustRefresh().MustBeClean(inputs)
		require.Equal(l.T, odd, l.subject.Out().String(name))
		if c.Lookup != nil {
			require.Equal(l.T, l.subject.ID, l.MustInvoke("get"+c.Kind, c.Lookup(l.subject)).String("id"))
		}
	}
	require.NoError(l.T, l.subject.Destroy(), "with %q", odd)
	l.requireWholeInURLs(strings.TrimPrefix(odd, "a/")) // in some IDs the first slash ends a namespace
}

// TestAnOddImportIDFindsNothing adds to the ID of an object that exists what a URL would drop or split off.
func TestAnOddImportIDFindsNothing(t *testing.T) {
	forEachCase(t, func(t *testing.T, c cases.Case) {
		live(t, c, func(l *life) {
			l.mustRun(creating)
			for _, odd := range []string{"?a=b", "#a", "/", "%", "%00", `"`, " a"} {
				_, err := l.Import(c.Kind, c.IDToImport(l.subject)+odd)
				assert.Error(l.T, err, "with %q after the ID", odd)
			}
		})
	})
}

func TestAnOddLookupArgumentFindsNothing(t *testing.T) {
	tried := tally.AtLeast(t, 75, "arguments")
	forCases(t, 50, func(t *testing.T, c cases.Case) {
		if c.Lookup == nil {
			t.Skip("it has no lookup")
		}
		live(t, c, func(l *life) {
			l.mustRun(creating)
			args := c.Lookup(l.subject).Map()
			for name, value := range args.AllStable {
				if !value.IsString() {
					continue
				}
				tried.Add(1)
				for _, odd := range []string{"?a=b", "&a=b", "#a", "%"} {
					_, err := l.Invoke("get"+c.Kind, providertest.PropsOf(args.Set(name, property.New(value.AsString()+odd))))
					assert.Error(l.T, err, "with %q after %s", odd, name)
				}
			}
		})
	})
}

// requireWholeInURLs finds a name that spills from its segment or query value.
func (l *life) requireWholeInURLs(odd string) {
	for _, request := range l.Sandbox.Requests() {
		address, err := url.Parse(request.Path)
		require.NoError(l.T, err)
		var parts []string
		for segment := range strings.SplitSeq(address.EscapedPath(), "/") {
			parts = append(parts, must(url.PathUnescape(segment)))
		}
		for key, values := range address.Query() {
			parts = append(append(parts, key), values...)
		}
		for _, part := range parts {
			if strings.Contains(part, "oddstart") || strings.Contains(part, "oddend") {
				require.Contains(l.T, strings.ReplaceAll(part, `\`, ""), odd, "%s %s", request.Method, request.Path)
			}
		}
	}
}
