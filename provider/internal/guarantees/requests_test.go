package guarantees

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest/cases"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
	"github.com/pulumi/pulumi-rancher2/tests/tally"
)

const fewestRequests = 4

// eachBlock visits the nested objects of a resource's inputs, with their paths on the wire.
func eachBlock(f *shape.Field, wire []string, visit func(f *shape.Field, wire []string)) {
	if f.Elem != nil {
		eachBlock(f.Elem, wire, visit)
	}
	for _, child := range f.Fields {
		if child.Kind == shape.Object {
			visit(child, slices.Concat(wire, child.Wire))
		}
		eachBlock(child, slices.Concat(wire, child.Wire), visit)
	}
}

func requestsOf(kind string) map[*shape.Field][]string {
	requests := map[*shape.Field][]string{}
	eachBlock(catalog.Resource(kind).Signature().Inputs, nil, func(f *shape.Field, wire []string) {
		if f.Request {
			requests[f] = wire
		}
	})
	return requests
}

func TestABlockWithAGenerationIsMarkedAsARequest(t *testing.T) {
	found := tally.AtLeast(t, fewestRequests, "requests")
	for _, resource := range catalog.Resources {
		eachBlock(resource.Signature().Inputs, nil, func(f *shape.Field, _ []string) {
			if f.Child("generation") != nil {
				found.Add(1)
				assert.True(t, f.Request, "give %s of %s the wire option request", f.Name, resource.Named())
			}
		})
	}
}

// TestARequestIsNeverWrittenOverANewerOne lets a rival make each request again, and then updates the resource.
func TestARequestIsNeverWrittenOverANewerOne(t *testing.T) {
	kept := tally.AtLeast(t, 2*fewestRequests, "requests")
	for _, c := range cases.All() {
		for _, refreshes := range []bool{false, true} {
			if requests := requestsOf(c.Kind); len(requests) > 0 {
				t.Run(fmt.Sprint(c.Name(), "/refresh=", refreshes), func(t *testing.T) {
					live(t, c, func(l *life) {
						for _, p := range []phase{creating, updating} {
							l.mustRun(p)
							kept.Add(l.keepsNewerRequests(l.inputs(p), requests, refreshes))
						}
					})
				})
			}
		}
	}
}

func (l *life) keepsNewerRequests(inputs Props, requests map[*shape.Field][]string, refreshes bool) int {
	const newer = 7
	holders := map[*shape.Field]sandbox.Stored{}
	catalog.Resource(l.subject.Kind).Signature().Inputs.Visit(inputs.Map(), func(f *shape.Field, _ property.Path, _ property.Value) {
		for _, stored := range l.Sandbox.Stored() {
			if wire := requests[f]; wire != nil && rancher.Object(stored.Object).Get(wire...) != nil {
				patch := fmt.Sprintf(`{"%s":{"generation":%d}%s`, strings.Join(wire, `":{"`), newer, strings.Repeat("}", len(wire)))
				l.Sandbox.Edit(stored, patch)
				holders[f] = stored
			}
		}
	})
	l.Sandbox.Settle()
	if refreshes {
		l.subject.MustRefresh().MustBeClean(inputs)
	}
	l.subject.Unfinished = true // Pulumi then updates it, as after any other edit.
	l.subject.MustUp(inputs)
	for f := range holders {
		require.EqualValues(l.T, newer, rancher.Object(l.Sandbox.Current(holders[f])).Map(requests[f]...).Int("generation"), f.Name)
	}
	return len(holders)
}
