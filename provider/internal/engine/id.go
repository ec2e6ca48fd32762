package engine

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
)

// normanID is the part of an ID form that stands for Norman's own ID.
const normanID = "id"

var placeholder = regexp.MustCompile(`\{(\w+)\}`)

// Import says how a resource is imported.
type Import struct {
	forms  []string
	whyNot string
}

// ImportAs lists the forms of ID that an import takes, which are tried in order.
func ImportAs(forms ...string) Import { return Import{forms: forms} }

// NoImport says why a resource cannot be imported.
func NoImport(why string) Import { return Import{whyNot: why} }

// idForm is the form of an ID, such as "{clusterId}.{namespace}/{name}".
type idForm string

func (r *definition) idForm() idForm { return idForm(cmp.Or(r.ID, "{"+normanID+"}")) }

func (r *definition) importForms() []string {
	switch {
	case r.Import.whyNot != "":
		return nil
	case len(r.Import.forms) > 0:
		return r.Import.forms
	}
	return []string{string(r.idForm())}
}

// idPatterns holds the compiled pattern of each idForm, since every operation parses an ID.
var idPatterns sync.Map

// pattern has a named group for each part of the ID.
func (f idForm) pattern() *regexp.Regexp {
	if compiled, found := idPatterns.Load(f); found {
		return compiled.(*regexp.Regexp)
	}
	var pattern strings.Builder
	literals := placeholder.Split(string(f), -1)
	for i, match := range placeholder.FindAllStringSubmatch(string(f), -1) {
		fmt.Fprintf(&pattern, "%s(?P<%s>%s)", regexp.QuoteMeta(literals[i]), match[1], cmp.Or(partPatterns[match[1]], `[^/]+?`))
	}
	compiled := regexp.MustCompile("^" + pattern.String() + regexp.QuoteMeta(literals[len(literals)-1]) + "$")
	idPatterns.Store(f, compiled)
	return compiled
}

func (f idForm) names() []string { return slices.Clone(f.pattern().SubexpNames()[1:]) }

func (f idForm) format(values property.Map) string {
	return placeholder.ReplaceAllStringFunc(string(f), func(braced string) string {
		if value := values.Get(strings.Trim(braced, "{}")); value.IsString() {
			return value.AsString()
		}
		return ""
	})
}

// partPatterns keeps a part from swallowing its neighbours. Any other part takes as little as it can.
var partPatterns = map[string]string{
	"apiVersion":  `(?:[^/]+/)?v\d\w*`,
	"clusterId":   `[^.:/]+`,
	"projectId":   `[^./]+`,
	"namespaceId": `[^.:/]+`,
}

func (f idForm) parse(id string) (property.Map, bool) {
	match := f.pattern().FindStringSubmatch(id)
	if match == nil {
		return property.Map{}, false
	}
	parts := map[string]property.Value{}
	for i, name := range f.names() {
		parts[name] = property.New(match[i+1])
	}
	return property.NewMap(parts), true
}

// parseImportID reads an ID that a person gave.
func (r *definition) parseImportID(id string) (property.Map, error) {
	if r.Import.whyNot != "" {
		return property.Map{}, fmt.Errorf("a %s cannot be imported: %s", r.Name, r.Import.whyNot)
	}
	for _, form := range r.importForms() {
		if parts, ok := idForm(form).parse(strings.TrimSpace(id)); ok {
			return parts, nil
		}
	}
	return property.Map{}, fmt.Errorf("%q is not the ID of a %s: %s", id, r.Name, r.expectedID())
}

func (r *definition) expectedID() string {
	return "expected " + placeholder.ReplaceAllString(strings.Join(r.importForms(), " or "), "<$1>")
}

// importID is the first form of ID that the object has every part of.
func (r *definition) importID(parts property.Map) string {
	for _, form := range r.importForms() {
		id := idForm(form).format(parts)
		if _, complete := idForm(form).parse(id); complete {
			return id
		}
	}
	return ""
}
