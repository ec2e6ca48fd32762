//go:build unix

package cost

import (
	"fmt"
	"strings"
	"testing"

	p "github.com/pulumi/pulumi-go-provider"
	"github.com/pulumi/pulumi/sdk/v3/go/property"
	"github.com/stretchr/testify/require"

	. "github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// Each benchmark has two sizes, one ten times the other.

func BenchmarkLife(b *testing.B) {
	for _, size := range []int{1000, 10_000} {
		b.Run(fmt.Sprint("resources=", size), func(b *testing.B) {
			s := apart(b)
			measure(b, func() {
				s.Configure(nil)
				teams := newTeams(s, size)
				for _, step := range []func(*team) error{(*team).up, (*team).preview, (*team).refresh, (*team).destroy} {
					require.NoError(b, inParallel(parallel, teams, step))
				}
			})
		})
	}
}

func BenchmarkLookup(b *testing.B) {
	for _, size := range []int{1000, 10_000} {
		b.Run(fmt.Sprint("roles=", size), func(b *testing.B) {
			s, names := apart(b), make([]string, size)
			for i := range names {
				names[i] = fmt.Sprint("role-", i)
			}
			require.NoError(b, inParallel(parallel, names, func(name string) error {
				_, err := s.Admin.Post(b.Context(), "/v3/roleTemplates", rancher.Object{"name": name, "context": "project"})
				return err
			}))
			b.Run("one", func(b *testing.B) {
				measure(b, func() { s.MustInvoke("getRoleTemplate", Props{"name": names[size-1]}) })
			})
			b.Run("all", func(b *testing.B) {
				measure(b, func() {
					found := s.MustInvoke("getRoleTemplates", Props{"nameRegex": "^role-"})
					require.Equal(b, size, found.Get("roleTemplates").AsArray().Len())
				})
			})
		})
	}
}

func BenchmarkCheckAndDiff(b *testing.B) {
	for _, size := range []struct{ pools, kilobytes int }{{10, 0}, {100, 0}, {1, 100}, {1, 1000}, {100, 1000}} {
		b.Run(fmt.Sprintf("pools=%d,kB=%d", size.pools, size.kilobytes), func(b *testing.B) {
			s, old := apart(b), bigCluster(size.pools, size.kilobytes, 1)
			urn := s.Resource("ClusterV2", "big").URN()
			plan := func(inputs property.Map, changes int) func(*testing.B) {
				return func(b *testing.B) {
					measure(b, func() {
						s.Configure(nil)
						checked, err := s.Provider.Check(s.Context, p.CheckRequest{Urn: urn, State: old, Inputs: inputs})
						require.NoError(b, err)
						require.Empty(b, checked.Failures)
						diff, err := s.Provider.Diff(s.Context, p.DiffRequest{Urn: urn, State: old, OldInputs: old, Inputs: checked.Inputs})
						require.NoError(b, err)
						require.Len(b, diff.DetailedDiff, changes)
					})
				}
			}
			b.Run("same", plan(old, 0))
			b.Run("edited", plan(bigCluster(size.pools, size.kilobytes, 2), size.pools+1))
		})
	}
}

// bigCluster has replicas in each pool and in one chart value.
func bigCluster(pools, kilobytes, replicas int) property.Map {
	var values strings.Builder
	fmt.Fprintf(&values, "rke2-coredns:\n  replicas: %d\n", replicas)
	for i := 0; values.Len() < kilobytes*1000; i++ {
		fmt.Fprintf(&values, "chart-%05d:\n  enabled: true\n  image: {repository: example/app, tag: v1.2.3}\n  args:\n    - --port=8080\n    - --verbose\n", i)
	}
	list := make([]Props, pools)
	for i := range list {
		list[i] = pool(fmt.Sprint("pool-", i)).With(Props{
			"quantity": replicas, "labels": Props{"zone": "a"}, "taints": []Props{{"key": "dedicated", "value": "batch", "effect": "NoSchedule"}},
		})
	}
	return cluster("big", "v1.34.3+rke2r1").With(Props{"rkeConfig": Props{"machinePools": list, "chartValues": values.String()}}).Map()
}
