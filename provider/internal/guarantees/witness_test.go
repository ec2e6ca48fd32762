package guarantees

import (
	"encoding/base64"
	"regexp"
	"slices"
	"strings"

	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// A witness keeps everything that a life shows in the clear, and searches it for credentials.
type witness struct {
	*life
	seen []sighting
}

type sighting struct{ where, text string }

func (w *witness) see(where, text string) { w.seen = append(w.seen, sighting{where, text}) }

func (w *witness) seeValues(where string, values property.Map) {
	eachPlainText(values, func(path, text string) { w.see(path+" in "+where, text) })
}

func (w *witness) seeState(where string, r *providertest.Resource) {
	w.see("the ID after "+where, r.ID)
	w.seeValues("the inputs after "+where, r.Inputs)
	w.seeValues("the outputs after "+where, r.Outputs)
}

// testify fails the test for each credential that was seen, and returns how many it looked for.
func (w *witness) testify() int {
	w.see("the log", w.Log.All())
	markers := w.markers()
	for _, s := range w.seen {
		readable := withDecodings(s.text)
		if i := slices.IndexFunc(markers, func(marker string) bool { return strings.Contains(readable, marker) }); i >= 0 {
			w.T.Errorf("%s shows %q: %.600s", s.where, markers[i], s.text)
		}
	}
	return len(markers)
}

var (
	// marker is a part of a credential that is too long to turn up by chance.
	marker    = regexp.MustCompile(`[\w+/-]{12,}`)
	base64Run = regexp.MustCompile(`[A-Za-z0-9+/]{16,}`)
)

// markers are the credentials that the server issued, and the words that the program has only in credentials.
func (w *witness) markers() []string {
	var secret, public strings.Builder
	for _, inputs := range []Props{w.first, w.second} {
		marked := catalog.Resource(w.subject.Kind).Signature().Inputs.Tidy(inputs.Map())
		secret.WriteString(withDecodings(strings.Join(shape.Secrets(property.New(marked)), " ")) + " ")
		eachPlainText(marked, func(_, text string) { public.WriteString(withDecodings(text) + " ") })
	}
	markers := slices.DeleteFunc(marker.FindAllString(secret.String(), -1), func(word string) bool {
		return strings.Contains(public.String(), word) || strings.Contains(word, "-----")
	})
	return append(markers, w.Sandbox.Credentials()...)
}

// withDecodings adds what the text holds in base64.
func withDecodings(text string) string {
	for _, run := range base64Run.FindAllString(text, -1) {
		decoded, _ := base64.RawStdEncoding.DecodeString(run) // as far as it decodes
		text += " " + string(decoded)
	}
	return text
}

func eachPlainText(values property.Map, visit func(path, text string)) {
	all := providertest.Values{Map: values}
	mapLeaves(values, func(path property.Path, v property.Value) property.Value {
		if at := shape.PathText(path); v.IsString() && !all.At(at).Secret() {
			visit(at, v.AsString())
		}
		return v
	})
}
