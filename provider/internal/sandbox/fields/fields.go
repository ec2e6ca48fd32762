// Package fields lists the fields of Rancher's types, as far as the sandbox needs them.
//
// A type is a list of words of the form name, flags, ":" type, "(" options ")", "=" default.
// The flags are ! required, ~ read-only, ^ set once and $ never read back. A type is string
// (when left out), bool, int, ref, any, another type's name, or one of those after [] or {}.
// A default is URL-escaped.
package fields

import (
	"encoding/json"
	"net/url"
	"regexp"
	"strings"
	"sync"
)

// Field describes one field of a type.
type Field struct {
	Name, Type                           string
	Default                              any
	Options                              []string
	Required, ReadOnly, Fixed, WriteOnly bool
}

// Of returns the fields of the named type, or nil for a scalar or unknown one.
func Of(name string) []Field { return types()[name] }

// Find returns one field of the named type.
func Find(name, field string) (Field, bool) {
	for _, f := range Of(name) {
		if f.Name == field {
			return f, true
		}
	}
	return Field{}, false
}

var word = regexp.MustCompile(`^([\w-]+)([!~^$]*)(?::([^(=]+))?(?:\((.*?)\))?(?:=(.*))?$`)

var types = sync.OnceValue(func() map[string][]Field {
	all := map[string][]Field{}
	for _, table := range []map[string]string{management, clusters, auth, machines, credentials} {
		for name, text := range table {
			for w := range strings.FieldsSeq(text) {
				all[name] = append(all[name], parse(w))
			}
		}
	}
	return all
})

func parse(text string) Field {
	m := word.FindStringSubmatch(text)
	has := func(flag string) bool { return strings.Contains(m[2], flag) }
	f := Field{Name: m[1], Type: m[3], Required: has("!"), ReadOnly: has("~"), Fixed: has("^"), WriteOnly: has("$")}
	if f.Type == "" {
		f.Type = "string"
	}
	if m[4] != "" {
		f.Options = strings.Split(m[4], "|")
	}
	if value, _ := url.PathUnescape(m[5]); value != "" {
		if f.Type == "string" || json.Unmarshal([]byte(value), &f.Default) != nil {
			f.Default = value
		}
	}
	return f
}
