package shape

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestDiff(t *testing.T) {
	for _, c := range []struct {
		story, old, next, state string
		want                    []string
	}{
		{story: "quantities compare by value", old: `cpu: 1000m`, next: `cpu: "1"`},
		{story: "YAML compares by meaning", old: `config: "a: 1\nb: [x]"`, next: `config: "# note\r\n{\"b\": [\"x\"], \"a\": 1}"`},
		{story: "several documents too", old: `manifest: "a: 1\n---\nb: 2"`, next: `manifest: "---\na:   1\n---\nb: 2\n---\n"`},
		{story: "PEM whitespace is nothing", old: `ca: "-----BEGIN X-----\nAB\nCD"`, next: `ca: "  -----BEGIN X-----\r\n ABCD\r\n"`},
		{story: "empty blocks are nothing", old: `etcd: {}`, next: `labels: {}, config: "", agents: [{}]`},
		{story: "an unordered list may be reordered", old: `verbs: [get, list]`, next: `verbs: [list, get]`},
		{story: "pools may be reordered", old: `pools: [{name: a}, {name: b}]`, next: `pools: [{name: b}, {name: a}]`},
		{story: "spelling out a default replaces nothing", next: `namespace: default, wait: true`},
		{story: "declaring the live value is nothing", next: `etcd: {retention: 5}`, state: `etcd: {retention: 5, cron: x}`},
		{story: "false is not unset", next: `enabled: false`, want: []string{"+enabled"}},
		{story: "an empty list is not unset", next: `verbs: []`, want: []string{"+verbs"}},
		{story: "a new name replaces", old: `name: a`, next: `name: b`, want: []string{"~name!"}},
		{story: "so does going back to a default", old: `namespace: web`, want: []string{"-namespace!"}},
		{story: "an unknown may be anything", old: `name: a, cpu: "1"`, next: `name: UNKNOWN, cpu: UNKNOWN`, want: []string{"~name!", "~cpu"}},
		{story: "labels differ by key", old: `labels: {a: "1", b/c: "2"}`, next: `labels: {a: "2"}`, want: []string{"~labels.a", `-labels["b/c"]`}},
		{story: "objects differ by key", old: `spec: {a: {b: 1, c: 2}}`, next: `spec: {a: {b: 1, c: null}}`, want: []string{"~spec.a.c"}},
		{
			story: "a pool in the middle is one addition", old: `pools: [{name: cp}, {name: work}]`,
			next: `pools: [{name: cp}, {name: log}, {name: work}]`, want: []string{"+pools[1]"},
		},
		{
			story: "a pool with an unknown name pairs by position", old: `pools: [{name: cp}, {name: work}]`,
			next: `pools: [{name: cp}, {name: UNKNOWN}]`, want: []string{"~pools[1].name"},
		},
		{
			story: "endpoints keep their order", old: `mirrors: [{host: h, endpoints: [a, b]}]`,
			next: `mirrors: [{host: h, endpoints: [b, a]}]`, want: []string{"~mirrors[0].endpoints"},
		},
	} {
		t.Run(c.story, func(t *testing.T) {
			var got []string
			for _, change := range tree.Diff(props(t, c.old), props(t, c.next), props(t, c.state)) {
				got = append(got, "~+-"[change.Edit:change.Edit+1]+PathText(change.Path)+map[bool]string{true: "!"}[change.Replace])
			}
			require.Equal(t, c.want, got)
		})
	}
}
