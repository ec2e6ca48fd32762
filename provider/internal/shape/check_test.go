package shape

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestCheckNamesThePropertyAndTheCause(t *testing.T) {
	for inputs, want := range map[string]string{
		`name: Bad_Name`:                      `name: "Bad_Name" is not a valid name: a lowercase RFC 1123 label`,
		`cpu: 4GB`:                            `cpu: "4GB" is not a quantity such as 500m, 2 or 4Gi; did you mean "4Gi"?`,
		`mode: restrictd`:                     `mode: "restrictd" is not one of restricted, required; did you mean "restricted"?`,
		`lables: {}`:                          `lables: is not a property; did you mean "labels"?`,
		`pools: [{quantity: 1}]`:              `pools[0].name: is required`,
		`pools: [{name: a, quantity: 1.5}]`:   `pools[0].quantity: must be a whole number`,
		`pools: [{name: a}, {name: a}]`:       `pools[1].name: "a" is already the name of element 0`,
		`pools: [{name: a, drain: 1.0e+15}]`:  `pools[0].drain: is too many seconds`,
		`verbs: get`:                          `verbs: must be a list`,
		`verbs: [null]`:                       `verbs[0]: is required`,
		`agents: [{}, {}]`:                    `agents: takes at most one element`,
		`config: "a: 1", configObject: {}`:    `configObject: cannot be set together with config`,
		`config: "a: 1\nb: 2\n c: 3"`:         `config: invalid YAML: line 3: mapping values are not allowed in this context`,
		`old: rke1`:                           `old: can no longer be set: use pools`,
		`pools: [{name: UNKNOWN, drain: []}]`: `pools[0].drain: must be a whole number`,
	} {
		_, problems := tree.Check(props(t, inputs))
		require.Len(t, problems, 1, inputs)
		require.ErrorContains(t, problems[0], want)
	}
}

func TestCheckKeepsMarksAndMendsTypes(t *testing.T) {
	checked, problems := tree.Check(props(t, `cpu: 2, enabled: "true", password: hunter2, etcd: UNKNOWN, note: null, verbs: [""],
		pools: [{name: UNKNOWN, quantity: "3", token: abc}, {name: $b, token: null}]`))
	require.Empty(t, problems)
	requireProps(t, `cpu: "2", enabled: true, password: $hunter2, etcd: UNKNOWN, verbs: [""],
		pools: [{name: UNKNOWN, quantity: 3, token: $abc}, {name: $b}]`, checked)
}

func TestDefaultsOfTheBridgeWereNeverDeclared(t *testing.T) {
	stored := props(t, `__defaults: [name, enabled], name: web-1a2b3c4, enabled: true, labels: {__defaults: [], a: b},
		pools: [{__defaults: [quantity], name: a, quantity: 1}]`)
	requireProps(t, `name: web-1a2b3c4, labels: {a: b}, pools: [{name: a}]`, tree.Declared(stored))
}
