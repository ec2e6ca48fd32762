package shape

import (
	"testing"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
)

func TestRefreshKeepsTheProgramsSpellingAndShowsDrift(t *testing.T) {
	declared := props(t, `cpu: 1000m, config: "b: 2 # two", enabled: false, wait: false, password: $p, note: $old, mode: required,
		labels: {kept: a, removed: b}, pools: [{name: b, token: $t}, {name: a}, {name: gone}]`)
	live := tree.Decode(wire(t, `cpu: "1", config: {b: 2}, etcd: {retention: 5},
		metadata: {labels: {kept: a, cattle.io/creator: norman}, annotations: {example.com/note: new}},
		pools: [{name: a, quantity: 3}, {name: added, quantity: 2}, {name: b, token: rotated}]`))

	requireProps(t, `cpu: 1000m, config: "b: 2 # two", enabled: false, wait: false, password: $p, note: $new, mode: "",
		labels: {kept: a}, pools: [{name: b, token: $rotated}, {name: a}, {name: added, quantity: 2}]`, tree.Project(declared, live))
}

func TestAnObjectGivenAsSecretDoesNotShowInItsText(t *testing.T) {
	outputs := tree.Outputs(props(t, `configObject: {key: $value}`), tree.Decode(wire(t, `config: {key: value}`)))
	requireProps(t, `configObject: {key: $value}`, outputs)
}

func TestImportLeavesOutDefaultsAndWhatIsRanchers(t *testing.T) {
	live := tree.Decode(wire(t, `metadata: {name: web, namespace: default, labels: {team: a, x.cattle.io/y: b, rancher.io/z: c, notcattle.io/k: d}},
		enabled: false, etcd: {cron: "", s3: {bucket: ""}}, config: {}, pools: [{name: a, quantity: 1, token: t}, {name: b, quantity: 0}]`))
	requireProps(t, `name: web, labels: {team: a, notcattle.io/k: d}, pools: [{name: a, token: $t}, {name: b, quantity: 0}]`, tree.Importable(live))
}

func TestAPreviewKnowsWhatAnUpdateCannotChange(t *testing.T) {
	type state struct {
		sample
		ID      string `pulumi:"clusterId"`
		Version string `pulumi:"version" wire:",volatile"`
	}
	outputs := Of[state]()
	requireProps(t, `name: web, namespace: default, wait: true, labels: UNKNOWN, clusterId: UNKNOWN, version: UNKNOWN`,
		outputs.Predict(tree, property.Map{}, property.Map{}, props(t, `name: web`)))
	requireProps(t, `name: web, labels: {a: "2", theirs: x}, clusterId: c-1, version: UNKNOWN`,
		outputs.Predict(tree, props(t, `name: web, labels: {a: "1", b: "1", theirs: x}, clusterId: c-1, version: "7"`),
			props(t, `name: web, labels: {a: "1", b: "1"}`), props(t, `name: web, labels: {a: "2"}`)))
}
