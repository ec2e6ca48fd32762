package shape

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestEncodeSendsWhatIsDeclaredAndTheDefaults(t *testing.T) {
	object, err := tree.Encode(props(t, `name: web, note: hi, wait: false, enabled: false, verbs: [""], config: "b: {c: 1}", password: $p,
		pools: [{name: a, drain: 300, surge: "1"}, {name: b, quantity: 0, surge: 25%}], mirrors: [{host: h.io, endpoints: [x]}], agents: [{cron: c}]`))
	require.NoError(t, err)
	require.Equal(t, wire(t, `metadata: {name: web, namespace: default, annotations: {example.com/note: hi}}, enabled: false, verbs: [""],
		config: {b: {c: 1}}, password: p, pools: [{name: a, quantity: 1, drain: 5m0s, surge: 1}, {name: b, quantity: 0, surge: 25%}],
		mirrors: {h.io: {endpoint: [x]}}, agent: {cron: c}`), object)
}

func TestMerge(t *testing.T) {
	for _, c := range []struct{ story, live, old, next, want string }{
		{
			story: "foreign labels and fields stay, and our own are cleared",
			live:  `metadata: {labels: {ours: a, rancher.io/ours: b, theirs: c}, finalizers: [f]}, etcd: {retention: 9}`,
			old:   `labels: {ours: a, rancher.io/ours: b}`, next: `labels: {ours: z}`,
			want: `metadata: {labels: {ours: z, theirs: c}, finalizers: [f]}, etcd: {retention: 9}`,
		},
		{
			story: "a dropped block keeps what others put in it",
			live:  `etcd: {cron: c, retention: 9, s3: {bucket: b, extra: x}}`, old: `etcd: {cron: c, s3: {bucket: b}}`, want: `etcd: {retention: 9}`,
		},
		{story: "and goes if that is nothing", live: `etcd: {cron: c, type: /v3/schemas/etcd}, agent: {cron: c}`, old: `etcd: {cron: c}, agents: [{cron: c}]`},
		{
			story: "old pools stay byte for byte, and a default overwrites nothing",
			live:  `pools: [{name: cp, quantity: 5, drain: 300s, schema: s}, {name: work}]`,
			old:   `pools: [{name: cp, drain: 300}, {name: work, quantity: 0}]`,
			next:  `pools: [{name: cp, drain: 300}, {name: log}, {name: work, quantity: 0}]`,
			want:  `pools: [{name: cp, quantity: 5, drain: 300s, schema: s}, {name: log, quantity: 1}, {name: work}]`,
		},
		{
			story: "a rival's pool stays, and so does the server's order",
			live:  `pools: [{name: theirs}, {name: b}, {name: a}]`, old: `pools: [{name: a}, {name: b}]`, next: `pools: [{name: a}, {name: b}]`,
			want: `pools: [{name: theirs}, {name: b}, {name: a}]`,
		},
		{
			story: "a dropped mirror is cleared",
			live:  `mirrors: {a: {endpoint: [x]}, b: {}, theirs: {}}`, old: `mirrors: [{host: a}, {host: b}]`, next: `mirrors: [{host: a}]`,
			want: `mirrors: {a: {endpoint: [x]}, theirs: {}}`,
		},
		{
			story: "YAML merges by key, and null is a value",
			live:  `config: {a: {ours: 1, theirs: 2}, b: 1}`, old: `config: "{a: {ours: 1}, b: 1}"`, next: `config: "c: null"`,
			want: `config: {a: {theirs: 2}, c: null}`,
		},
		{story: "text may become an object", live: `config: {a: 1}`, old: `config: "a: 1"`, next: `configObject: {a: 1}`, want: `config: {a: 1}`},
		{
			story: "server defaults in free-form JSON stay",
			live:  `spec: {ports: [{port: 80, protocol: TCP}]}`, old: `spec: {ports: [{port: 80}], x: false}`, next: `spec: {ports: [{port: 80}], x: false}`,
			want: `spec: {ports: [{port: 80, protocol: TCP}]}`,
		},
		{story: "a new false is sent", next: `enabled: false`, want: `enabled: false`},
		{story: "a false that Rancher dropped is not sent again", old: `enabled: false, etcd: {retention: 0}`, next: `enabled: false, etcd: {retention: 0}`},
		{story: "an empty label is not an absent one", old: `labels: {a: ""}`, next: `labels: {a: ""}`, want: `metadata: {labels: {a: ""}}`},
		{story: "an unchanged password is no reason to write", old: `password: p`, next: `password: p`},
		{story: "a changed one is", old: `password: p`, next: `password: q`, want: `password: q`},
	} {
		t.Run(c.story, func(t *testing.T) {
			live := wire(t, c.live)
			merged, err := tree.Merge(live, props(t, c.old), props(t, c.next))
			require.NoError(t, err)
			require.Equal(t, wire(t, c.want), merged)
			require.Equal(t, wire(t, c.live), live, "the live object is not changed in place")
		})
	}
}

func TestAWriteResendsPasswordsButNeverAnImportedBlank(t *testing.T) {
	for inputs, want := range map[string]string{`password: p`: `password: p`, `password: ""`: ``} {
		merged, err := tree.MergeResending(map[string]any{}, props(t, inputs), props(t, inputs))
		require.NoError(t, err)
		require.Equal(t, wire(t, want), merged)
	}
}
