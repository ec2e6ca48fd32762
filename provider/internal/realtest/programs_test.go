//go:build real

package realtest

import (
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest/cases"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
	"github.com/pulumi/pulumi-rancher2/tests/tally"
)

var (
	seed  = flag.Uint64("seed", 1, "the seed of the drawn programs")
	draws = flag.Int("draws", 2, "how many programs to draw for each value that a case declares")
)

// drawnKinds are the resources that write a kind with a definition.
var drawnKinds = []string{"CatalogV2", "ClusterProxyConfigV2", "ClusterV2", "FleetClusterGroup", "FleetGitRepo", "FleetWorkspace", "MachineConfigV2"}

// notInTheBody says where an object is, or how long to wait for it.
var notInTheBody = []string{"", "clusterId", "fleetNamespace", "workspace", "name", "waitFor"}

// Programs are drawn by changing a case, since few that are drawn from nothing pass the provider's own checks.
func TestKubernetesStoresEveryBodyOfDrawnPrograms(t *testing.T) {
	t.Parallel()
	defined, drawn := rancherDefinitions(t), tally.AtLeast(t, 16, "cases")
	for _, c := range cases.All() {
		if !slices.Contains(drawnKinds, c.Kind) || c.Kind == "MachineConfigV2" && defined[machineConfigs(c.Variant)] == nil {
			continue
		}
		drawn.Run(t, c.Name(), func(t *testing.T) {
			t.Parallel()
			var requests []sandbox.Request
			var programs, bodies int
			providertest.InFakeTime(t, sandbox.Options{PlainHTTP: true}, func(s *Stack) {
				programs = runDrawnPrograms(s, c)
				requests = s.Sandbox.Writes()
			})
			replay := newReplay(defined)
			for _, request := range requests {
				assert.Empty(t, replay.misfits(request), "%+v", request)
			}
			for _, count := range replay.bodies {
				bodies += count
			}
			t.Logf("%d programs, %d bodies", programs, bodies)
			require.Greater(t, bodies, programs/3, "too few programs got as far as a write")
		})
	}
}

func machineConfigs(driver string) string {
	return strings.Replace(driver, "vsphere", "vmwarevsphere", 1) + "configs.rke-machine-config.cattle.io"
}

// runDrawnPrograms brings one resource to each program in turn, and says how many there were.
func runDrawnPrograms(s *Stack, c cases.Case) int {
	first, _ := c.Declare(s)
	base, random := first.Map(), rand.New(rand.NewPCG(*seed, 0))
	r, slots := s.Resource(c.Kind, "subject"), slotsIn(c.Kind, base)
	for range *draws {
		for _, i := range random.Perm(len(slots)) {
			inputs := slots[i].vary(random, base)
			if random.IntN(3) == 0 {
				inputs = slots[random.IntN(len(slots))].vary(random, inputs)
			}
			if random.IntN(8) == 0 {
				require.NoError(s.T, r.Destroy())
			}
			_ = r.Up(providertest.PropsOf(inputs)) // Many are mistakes, which the provider or Rancher may refuse.
		}
	}
	return *draws * len(slots)
}

// A slot is a declared value at any depth, and what may stand in its place.
type slot struct {
	path   string
	others []any
}

func slotsIn(kind string, inputs property.Map) (slots []slot) {
	resources.Catalog().Resource(kind).Signature().Inputs.Visit(inputs, func(f *shape.Field, path property.Path, v property.Value) {
		s := slot{shape.PathText(path), []any{nil}}
		switch {
		case slices.Contains(notInTheBody, s.path):
			return
		case len(f.Enum) > 0:
			for _, choice := range f.Enum {
				s.others = append(s.others, choice)
			}
		case v.IsString():
			s.others = append(s.others, "", "web", "007", " padded ", "größe\n日本")
		case v.IsNumber():
			s.others = append(s.others, 0.0, 1.0, -1.0, 90.0, float64(1<<31))
		case v.IsBool():
			s.others = append(s.others, !v.AsBool())
		case v.IsArray():
			s.others = append(s.others, property.Array{})
		case v.IsMap():
			s.others = append(s.others, property.Map{})
		}
		slots = append(slots, s)
	})
	slices.SortFunc(slots, func(a, b slot) int { return strings.Compare(a.path, b.path) })
	return slots
}

func (s slot) vary(random *rand.Rand, inputs property.Map) property.Map {
	other, err := property.Any(s.others[random.IntN(len(s.others))])
	if err != nil {
		panic(err)
	}
	return with(inputs, s.path, other)
}

// with returns the inputs with another value at a path. It leaves those that lack the path's parent as they are.
func with(inputs property.Map, text string, value property.Value) property.Map {
	var path property.Path
	if err := path.UnmarshalText([]byte(text)); err != nil {
		panic(err)
	}
	varied, err := path.Set(property.New(inputs), value)
	if err != nil {
		return inputs
	}
	return varied.AsMap()
}
