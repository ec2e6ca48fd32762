//go:build real

package realtest

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// A helmStep is a chart action on the release "web", with further fields for the action and for its chart.
type helmStep struct {
	action        string
	fields, chart Props
	// refused makes Kubernetes refuse the chart's objects.
	refused bool
}

var (
	refusedObject = regexp.MustCompile(`(?s)^(.*?(?:FAILED|Release "web" failed|Upgrade "web" failed): ).*ConfigMap.*`)
	errorLine     = regexp.MustCompile(`(?s)Error: .*[^\n]`)
)

// run carries out a step, and describes all that a client can see of it.
func (step helmStep) run(d downstream, isReal bool) []string {
	app := "/v1/catalog.cattle.io.apps/" + d.namespace + "/web"
	path, chart := "/v1/catalog.cattle.io.clusterrepos/rancher-charts", step.chart.With(Props{"chartName": "demo", "releaseName": "web"})
	if step.action == "uninstall" {
		path = app
	}
	if d.Sandbox.FailHelm("web", ""); step.refused && isReal {
		chart["chartName"] = "rejected"
	} else if step.refused {
		d.Sandbox.FailHelm("web", "ConfigMap is invalid")
	}
	status, started := d.Sandbox.Do(http.MethodPost, d.path(path+"?action="+step.action), step.fields.With(Props{"namespace": d.namespace, "charts": []Props{chart}}))
	require.Equal(d.T, http.StatusCreated, status, started["message"])
	d.Sandbox.Settle()

	log, err := d.Admin.GetText(d.T.Context(), d.path(fmt.Sprintf("/v1/catalog.cattle.io.operations/%s/%s?link=logs", d.namespace, started["operationName"])))
	require.NoError(d.T, err)
	_, shown := d.Sandbox.Do(http.MethodGet, d.path(app), nil)
	seen := []string{errorLine.FindString(log), rancher.Object(shown).String("spec", "info", "description")}
	for i, text := range seen {
		seen[i] = refusedObject.ReplaceAllString(text, "${1}the object is refused")
	}
	var revisions []string
	for _, secret := range d.Get(d.path(d.inNamespace("secrets"))).List("items") {
		revisions = append(revisions, secret.String("metadata", "name")+" "+secret.String("metadata", "labels", "status"))
	}
	slices.Sort(revisions)
	imported, err := d.Import("AppV2", d.cluster+"."+d.namespace+"/web")
	if err == nil {
		seen = append(seen, imported.Out().String("deploymentValues"))
	}
	return append(seen, revisions...)
}

func TestTheSandboxPlaysHelmAsItIs(t *testing.T) {
	t.Parallel()
	two := Props{"values": Props{"replicas": 2}}
	for name, steps := range map[string][]helmStep{
		"values and history": {
			{action: "install", chart: two},
			{action: "install"},
			{action: "upgrade"},
			{action: "upgrade", chart: Props{"values": Props{"replicas": 3}}, refused: true},
			{action: "upgrade", fields: Props{"historyMax": 2}},
			{action: "upgrade", chart: Props{"resetValues": true, "description": "By hand"}},
			{action: "uninstall"},
		},
		"a failed install": {{action: "install", chart: two, refused: true}, {action: "install"}, {action: "upgrade"}},
		"force": {
			{action: "upgrade"},
			{action: "upgrade", fields: Props{"force": true}},
			{action: "upgrade", fields: Props{"force": true, "serverSide": false}},
			{action: "upgrade", fields: Props{"force": true}},
		},
	} {
		t.Run(name, func(t *testing.T) {
			onEachHelm(t, func(t *testing.T, d downstream) {
				played := playedCluster(t, d.helm)
				for i, step := range steps {
					assert.Equal(t, step.run(d, true), step.run(played, false), "step %d: %+v", i+1, step)
				}
			})
		})
	}
}
