package guarantees

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

// A census counts what a server holds: its objects by type, and the values in those that a life has touched.
type census map[string]int

// isBookkeeping reports a field that tells when and how often an object was written, not what it holds.
func isBookkeeping(path string) bool {
	endsIn := func(word string) bool { return strings.EqualFold(path[max(len(path)-len(word), 0):], word) }
	return strings.HasSuffix(path, "At") || slices.ContainsFunc([]string{
		"resourceVersion", "generation", "timestamp", "time", "created", "lastUpdate", "lastUpdated", "uid",
	}, endsIn)
}

func (l *life) census() census {
	counts := census{}
	for _, stored := range l.Sandbox.Stored() {
		if isSession(stored) {
			continue
		}
		counts[stored.Resource]++
		if stored.Revision > l.born {
			counts.addValues(stored.Resource+" ", stored.Object)
		}
	}
	return counts
}

// isSession reports a login. One whose reply is lost cannot be found again, and expires.
func isSession(stored sandbox.Stored) bool {
	return stored.Resource == "tokens.management.cattle.io" && stored.Object["isDerived"] != true
}

func (c census) addValues(path string, value any) {
	switch value := value.(type) {
	case map[string]any:
		for key, child := range value {
			c.addValues(path+"."+key, child)
		}
	case []any:
		for _, child := range value {
			c.addValues(path+"[]", child)
		}
	default:
		// Rancher's Go types add and drop zero values with each write.
		if value != nil && !reflect.ValueOf(value).IsZero() && !isBookkeeping(path) {
			c[path]++
			c[fmt.Sprint(path, " = ", value)]++
		}
	}
}

// A model is what undisturbed runs leave on the server. They differ only in what is random, such as IDs.
type model []census

// deviations lists how got differs from what all the undisturbed runs agree on.
func (m model) deviations(got census) []string {
	all := maps.Clone(got)
	maps.Copy(all, m[0])
	var found []string
	for fact := range all {
		want := m[0][fact]
		if got[fact] == want {
			continue
		}
		path, _, isValue := strings.Cut(fact, " = ")
		random := slices.ContainsFunc(m, func(run census) bool { return run[fact] != want })
		// A value that no run had may be random, and so may a key. A wrong value shows as a missing one.
		if novel := want == 0 && (isValue || m.hasRandomKeysBeside(path)); !random && !novel {
			found = append(found, fmt.Sprintf("%.200s: %d times, not %d", fact, got[fact], want))
		}
	}
	slices.Sort(found)
	return found[:min(len(found), 8)]
}

func (m model) hasRandomKeysBeside(path string) bool {
	resource, _, isField := strings.Cut(path, " ")
	for fact := range m[0] {
		if isField && m[1][fact] == 0 && strings.HasPrefix(fact, resource+" ") && !strings.Contains(fact, " = ") {
			return true
		}
	}
	return false
}
