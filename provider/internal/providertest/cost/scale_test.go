//go:build unix

package cost

import (
	"crypto/rand"
	"fmt"
	"strings"
	"testing"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/protocol"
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
				_, err := s.Admin.Post(b.Context(), "/k8s/clusters/local/apis/management.cattle.io/v3/roletemplates", rancher.Object{
					"apiVersion": "management.cattle.io/v3", "kind": "RoleTemplate", "metadata": rancher.Object{"name": name},
					"displayName": name, "context": "project",
				})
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
			s := apart(b)
			urn := s.Resource("ClusterV2", "big").URN()
			plan := func(replicas, changes int) func(*testing.B) {
				return func(b *testing.B) {
					before, after := bigCluster(size.pools, size.kilobytes, 1), bigCluster(size.pools, size.kilobytes, replicas)
					measure(b, func() {
						comment := rand.Text() // The provider remembers a text that it has parsed.
						old := before(comment)
						checked, err := s.Provider.Check(s.Context, protocol.Request{URN: urn, OldInputs: old, Inputs: after(comment)})
						require.NoError(b, err)
						require.Empty(b, checked.Failures)
						diff, err := s.Provider.Diff(s.Context, protocol.Request{URN: urn, Outputs: old, OldInputs: old, Inputs: checked.Inputs})
						require.NoError(b, err)
						require.Len(b, diff.Changes, changes)
					})
				}
			}
			b.Run("same", plan(1, 0))
			b.Run("edited", plan(2, size.pools+1))
		})
	}
}

// bigCluster has replicas in each pool and in one chart value, and a comment after its chart values.
func bigCluster(pools, kilobytes, replicas int) func(comment string) property.Map {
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
	inputs, rke := cluster("big", "v1.34.3+rke2r1").Map(), Props{"machinePools": list}.Map()
	return func(comment string) property.Map {
		return inputs.Set("rkeConfig", property.New(rke.Set("chartValues", property.New(values.String()+"# "+comment))))
	}
}
