package rancher

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
)

// noName stands in a path for a segment that cannot name an object. Escaping never produces it.
const noName = "<no name>"

// Path fills each %s of format with an escaped segment. A segment that would address something
// else, such as "" or "..", makes the request fail.
func Path(format string, segments ...string) string {
	var path strings.Builder
	for i, literal := range strings.Split(format, "%s") {
		switch {
		case i == 0:
		case i > len(segments) || strings.Trim(segments[i-1], "/") == "" || climbs(segments[i-1]):
			path.WriteString(noName)
		default:
			path.WriteString(url.PathEscape(segments[i-1]))
		}
		path.WriteString(literal)
	}
	return path.String()
}

// ClusterPath is where Norman has a cluster of any kind.
func ClusterPath(id string) string { return Path("/v3/clusters/%s", id) }

// Query adds values to the query of path, in place of any with the same key.
func Query(path string, values url.Values) string {
	if len(values) == 0 {
		return path
	}
	route, query, _ := strings.Cut(path, "?")
	var pairs []string
	for pair := range strings.SplitSeq(query, "&") {
		if key, _, _ := strings.Cut(pair, "="); key != "" && !values.Has(key) {
			pairs = append(pairs, pair)
		}
	}
	return route + "?" + strings.Join(append(pairs, values.Encode()), "&")
}

// checkPath returns path with a leading slash, unless a server could read it as another path.
func checkPath(path string) (string, error) {
	path = "/" + strings.TrimPrefix(path, "/")
	route, _, _ := strings.Cut(path, "?")
	decoded, err := url.PathUnescape(route)
	switch {
	case strings.Contains(path, noName) || strings.Contains(route, "//") || climbs(decoded):
		return "", fmt.Errorf(`cannot request %s: a name or ID in it is empty, "." or ".."`, path)
	case err != nil || strings.ContainsFunc(path, func(r rune) bool { return r <= ' ' || r == '#' || r == '\x7f' }):
		return "", fmt.Errorf("cannot request %q: the path is not escaped", path)
	case strings.HasPrefix(route, "/k8s/") && strings.Count(decoded, "/") != strings.Count(route, "/"):
		// Kubernetes decodes a path before it splits it.
		return "", fmt.Errorf(`cannot request %s: a Kubernetes name cannot contain "/"`, path)
	}
	return path, nil
}

func climbs(path string) bool {
	return slices.ContainsFunc(strings.Split(path, "/"), func(part string) bool { return part == "." || part == ".." })
}
