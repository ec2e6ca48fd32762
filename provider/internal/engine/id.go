package engine

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
)

// normanID is the part of an ID form that stands for Norman's own ID.
const normanID = "id"

var placeholder = regexp.MustCompile(`\{(\w+)\}`)

// idForm is the form of an ID, such as "{clusterId}.{namespace}/{name}".
type idForm string

func (r *Resource[A, S]) idForm() idForm { return idForm(cmp.Or(r.ID, "{"+normanID+"}")) }

func (r *Resource[A, S]) importForms() []string {
	switch {
	case r.NoImport != "":
		return nil
	case len(r.ImportIDs) > 0:
		return r.ImportIDs
	}
	return []string{string(r.idForm())}
}

func (f idForm) names() []string {
	var names []string
	for _, match := range placeholder.FindAllStringSubmatch(string(f), -1) {
		names = append(names, match[1])
	}
	return names
}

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
	var pattern strings.Builder
	names, literals := f.names(), placeholder.Split(string(f), -1)
	for i, name := range names {
		fmt.Fprintf(&pattern, "%s(%s)", regexp.QuoteMeta(literals[i]), cmp.Or(partPatterns[name], `[^/]+?`))
	}
	match := regexp.MustCompile("^" + pattern.String() + regexp.QuoteMeta(literals[len(names)]) + "$").FindStringSubmatch(id)
	if match == nil {
		return property.Map{}, false
	}
	parts := map[string]property.Value{}
	for i, name := range names {
		parts[name] = property.New(match[i+1])
	}
	return property.NewMap(parts), true
}

// parseImportID reads an ID that a person gave.
func (r *Resource[A, S]) parseImportID(id string) (property.Map, error) {
	if r.NoImport != "" {
		return property.Map{}, fmt.Errorf("a %s cannot be imported: %s", r.Name, r.NoImport)
	}
	for _, form := range r.importForms() {
		if parts, ok := idForm(form).parse(strings.TrimSpace(id)); ok {
			return parts, nil
		}
	}
	return property.Map{}, fmt.Errorf("%q is not the ID of a %s: %s", id, r.Name, r.expectedID())
}

func (r *Resource[A, S]) expectedID() string {
	return "expected " + placeholder.ReplaceAllString(strings.Join(r.importForms(), " or "), "<$1>")
}

// importID is the first form of ID that the object has every part of.
func (r *Resource[A, S]) importID(parts property.Map) string {
	for _, form := range r.importForms() {
		id := idForm(form).format(parts)
		if _, complete := idForm(form).parse(id); complete {
			return id
		}
	}
	return ""
}
