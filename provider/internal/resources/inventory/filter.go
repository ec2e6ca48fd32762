package inventory

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// Filter narrows a plural lookup.
type Filter struct {
	// NameRegex keeps the objects whose name holds a match of this RE2 expression, such as `^team-`.
	NameRegex string `pulumi:"nameRegex,optional"`
	// LabelSelector keeps the objects whose labels fit this Kubernetes selector, such as `env=prod,tier in (gold,silver)`.
	LabelSelector string `pulumi:"labelSelector,optional"`
}

// Summary is what a plural lookup tells of any object.
type Summary struct {
	// ID is the ID by which other resources refer to the object.
	ID string `pulumi:"id"`
	// Name is the name that Rancher shows.
	Name string `pulumi:"name"`
	// Description says what the object is for.
	Description string `pulumi:"description"`
	// Labels are the object's labels, Rancher's own included.
	Labels map[string]string `pulumi:"labels"`
}

type summarized interface{ summary() Summary }

func (s Summary) summary() Summary { return s }

// search lists a Norman collection, and returns what passes filter and keep, in order of name.
func search[T summarized](ctx context.Context, client *rancher.Client, path string, filter Filter, keep func(T) bool) ([]T, error) {
	name, err := regexp.Compile(filter.NameRegex)
	if err != nil {
		return nil, fmt.Errorf("nameRegex: %w", err)
	}
	selector, err := labels.Parse(filter.LabelSelector)
	if err != nil {
		return nil, fmt.Errorf("labelSelector: %w", err)
	}
	objects, err := client.List(ctx, path)
	found := []T{}
	for _, object := range objects {
		if object.Map("labels") == nil {
			object["labels"] = map[string]any{}
		}
		item := shape.FromWire[T](object)
		if about := item.summary(); name.MatchString(about.Name) && selector.Matches(labels.Set(about.Labels)) && keep(item) {
			found = append(found, item)
		}
	}
	slices.SortFunc(found, func(a, b T) int {
		return cmp.Or(cmp.Compare(a.summary().Name, b.summary().Name), cmp.Compare(a.summary().ID, b.summary().ID))
	})
	return found, err
}

// fits reports whether value passes an optional argument.
func fits(wanted, value string) bool { return wanted == "" || wanted == value }

func fitsFlag(wanted *bool, value bool) bool { return wanted == nil || *wanted == value }
