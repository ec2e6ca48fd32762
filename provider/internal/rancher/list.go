package rancher

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/rancher/norman/types"
)

const (
	// MaxPages is the most pages that one list may have.
	MaxPages = 1000
	// PageSize is how many objects are asked of Kubernetes at a time. Norman has its own size, 1000.
	PageSize = 500
)

// page is one reply to a list request, on any of the three APIs.
type page struct {
	types.Collection
	Data []Object `json:"data"`

	// Steve
	Continue string `json:"continue"`
	Pages    int    `json:"pages"`

	// Kubernetes
	Kind     string   `json:"kind"`
	Items    []Object `json:"items"`
	Metadata struct {
		Continue string `json:"continue"`
	} `json:"metadata"`
}

// List reads every page of a collection.
func (c *Client) List(ctx context.Context, path string) ([]Object, error) {
	if isKubernetes(path) && !queryOf(path).Has("limit") {
		path = Query(path, url.Values{"limit": {strconv.Itoa(PageSize)}})
	}
	var objects []Object
	next, seen := path, map[string]bool{}
	for range MaxPages {
		var p page
		if err := c.do(ctx, request{method: http.MethodGet, path: next, into: &p}); err != nil {
			return nil, err
		}
		if !p.isCollection() {
			return nil, fmt.Errorf("GET %s: the reply is not a collection", path)
		}
		objects = append(append(objects, p.Data...), p.Items...)
		seen[next] = true
		cursor := p.cursor(queryOf(next))
		if cursor == nil {
			return objects, nil
		}
		if next = Query(path, cursor); seen[next] {
			return nil, fmt.Errorf("GET %s: the server's pages repeat without end", path)
		}
	}
	return nil, fmt.Errorf("GET %s: the list is over the limit of %d pages", path, MaxPages)
}

// isCollection keeps any other reply from passing as a list of nothing.
func (p *page) isCollection() bool {
	return p.Data != nil || p.Items != nil || p.Type == "collection" || strings.HasSuffix(p.Kind, "List")
}

// cursor returns the query that selects the page after p, or nil. Of Norman's link only the
// marker is used: its host is whatever a proxy told the server.
func (p *page) cursor(asked url.Values) url.Values {
	if number, _ := strconv.Atoi(cmp.Or(asked.Get("page"), "1")); p.Pages > 0 && asked.Has("pagesize") {
		if number >= p.Pages {
			return nil
		}
		return url.Values{"page": {strconv.Itoa(number + 1)}}
	}
	if token := cmp.Or(p.Metadata.Continue, p.Continue); token != "" {
		return url.Values{"continue": {token}}
	}
	if p.Pagination != nil && p.Pagination.Next != "" {
		return url.Values{"marker": {queryOf(p.Pagination.Next).Get("marker")}}
	}
	return nil
}

func queryOf(address string) url.Values {
	_, query, _ := strings.Cut(address, "?")
	values, _ := url.ParseQuery(query) // What does parse is enough.
	return values
}

// isKubernetes matches /k8s/clusters/<id>/api[s]/..., and not Steve under the same prefix.
func isKubernetes(path string) bool {
	parts := strings.Split(strings.TrimPrefix(path, "/"), "/")
	return len(parts) > 3 && parts[0] == "k8s" && (parts[3] == "api" || parts[3] == "apis")
}
