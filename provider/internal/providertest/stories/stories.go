// Package stories holds what the tests of several domains share: their stacks, clusters and users.
package stories

import (
	"maps"
	"slices"
	"testing"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

type (
	// Props is short for the stories' sake.
	Props = providertest.Props
	// Stack is too.
	Stack = providertest.Stack
	// Resource is too.
	Resource = providertest.Resource
)

// Anywhere returns a stack for a story that a real Rancher without nodes can tell too.
func Anywhere(t *testing.T) *Stack {
	if !providertest.OnRealRancher() {
		t.Parallel()
	}
	return providertest.New(t)
}

// OnSandbox returns a stack for a story that needs the sandbox's controls.
func OnSandbox(t *testing.T) *Stack {
	t.Parallel()
	return providertest.OnSandbox(t, sandbox.Options{})
}

// AsEachUser tells a story as the administrator, and as a standard user.
func AsEachUser(t *testing.T, story func(t *testing.T, s *Stack)) {
	t.Run("admin", func(t *testing.T) { story(t, Anywhere(t)) })
	t.Run("standard user", func(t *testing.T) { story(t, Anywhere(t).AsStandardUser()) })
}

// InFakeTime tells a story in which waits take no time.
func InFakeTime(t *testing.T, story func(s *Stack)) {
	t.Parallel()
	providertest.InFakeTime(t, sandbox.Options{}, story)
}

// Edited returns inputs with values set at Pulumi's paths, such as `rkeConfig.machinePools[1].name`. Nil drops one.
func Edited(inputs, changes Props) Props {
	root := resource.NewProperty(resource.ToResourcePropertyMap(inputs.Map()))
	values := resource.ToResourcePropertyMap(changes.Map())
	for _, text := range slices.Sorted(maps.Keys(changes)) {
		path, err := resource.ParsePropertyPath(text)
		if _, fits := path.Add(root, values[resource.PropertyKey(text)]); err != nil || !fits {
			panic("cannot set " + text)
		}
	}
	return providertest.PropsOf(resource.FromResourcePropertyMap(root.ObjectValue()))
}
