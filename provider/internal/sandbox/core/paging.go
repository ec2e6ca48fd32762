package core

import (
	"encoding/hex"
	"strconv"

	kubefields "k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// number returns a numeric query parameter, or zero.
func (c *Call) number(name string) int {
	n, _ := strconv.Atoi(c.Query.Get(name))
	return n
}

// pageSize applies the sandbox's cap to a client's limit. Zero means no limit.
func (c *Call) pageSize(limit int) int {
	if size := c.Options.PageSize; size > 0 && (limit <= 0 || size < limit) {
		return size
	}
	return max(limit, 0)
}

// page returns the matching objects from the marker on, and the marker of the next page.
func (c *Call) page(sorted []object, matches func(object) bool, marker string, limit int) ([]object, string) {
	limit = c.pageSize(limit)
	from, _ := hex.DecodeString(marker) // A marker that is not ours starts at the top.
	page := []object{}
	for _, o := range sorted {
		position := tree.NamespaceOf(o) + " " + tree.NameOf(o)
		if position < string(from) || !matches(o) {
			continue
		}
		if limit > 0 && len(page) == limit {
			return page, hex.EncodeToString([]byte(position))
		}
		page = append(page, o)
	}
	return page, ""
}

// selector reads labelSelector and fieldSelector. It also returns the name, if they ask for just one.
func (c *Call) selector() (matches func(object) bool, name string, err error) {
	byLabel, err := labels.Parse(c.Query.Get("labelSelector"))
	if err != nil {
		return nil, "", Refuse(400, "BadRequest", "unable to parse requirement: %v", err)
	}
	byField, err := kubefields.ParseSelector(c.Query.Get("fieldSelector"))
	if err != nil {
		return nil, "", Refuse(400, "BadRequest", "%v", err)
	}
	name, _ = byField.RequiresExactMatch("metadata.name")
	return func(o object) bool {
		return o != nil && byField.Matches(fieldsOf(o)) && byLabel.Matches(labelsOf(tree.Child(o, "metadata.labels")))
	}, name, nil
}

type fieldsOf object

func (o fieldsOf) Has(path string) bool   { return tree.Get(o, path) != nil }
func (o fieldsOf) Get(path string) string { return tree.Str(o, path) }

type labelsOf object

func (l labelsOf) Has(key string) bool              { return l[key] != nil }
func (l labelsOf) Get(key string) string            { return tree.AsString(l[key]) }
func (l labelsOf) Lookup(key string) (string, bool) { return l.Get(key), l.Has(key) }
