package helmcli

import (
	"encoding/json"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"
)

func TestAnActionBecomesRanchersCommandLine(t *testing.T) {
	charts, err := ReadCharts(fstest.MapFS{
		"demo/Chart.yaml": {Data: []byte("name: demo\nversion: 2.0.0\nolderVersions: [1.0.0]")}, "demo/values.yaml": {},
	})
	require.NoError(t, err)
	const web, label = `{"chartName": "demo", "releaseName": "web"}`, "--labels=" + RepoLabel + "=ours"
	for _, c := range []struct {
		action     string
		helm       int
		body, want string
	}{
		{"install", 4, `{"namespace": "shop", "timeout": "90s", "wait": true, "noHooks": false, "force": true, "charts": [` + web + `]}`,
			"install " + label + " --namespace=shop --timeout=1m30s --wait=true web demo-2.0.0.tgz"},
		{"install", 4, `{"charts": [{"chartName": "demo", "version": "1.0.0", "values": {"a": 1}}]}`,
			"install --generate-name=true " + label + " --values=values-demo-1.0.0.yaml --version=1.0.0 demo-1.0.0.tgz"},
		{"install", 3, `{"charts": [` + web + `,` + web + `]}`,
			"upgrade --install=true " + label + " web demo-2.0.0.tgz"},
		{"upgrade", 4, `{"force": true, "serverSide": false, "skipSchemaValidation": true, "charts": [` + web + `]}`,
			"upgrade --force-replace=true --history-max=5 --install=true " + label + " --server-side=false --skip-schema-validation=true web demo-2.0.0.tgz"},
		{"upgrade", 3, `{"force": true, "serverSide": false, "skipSchemaValidation": true, "charts": [` + web + `]}`,
			"upgrade --force=true --history-max=5 --install=true " + label + " web demo-2.0.0.tgz"},
		{"upgrade", 4, `{"takeOwnership": true, "serverSide": false, "historyMax": 2, "charts": [` + web + `]}`,
			"upgrade --force-conflicts=true --history-max=2 --install=true " + label + " --server-side=true --take-ownership=true web demo-2.0.0.tgz"},
	} {
		var action Action
		require.NoError(t, json.Unmarshal([]byte(c.body), &action))
		commands, err := action.Deploy(c.action, c.helm, "ours", charts)
		require.NoError(t, err)
		require.Len(t, commands, len(action.Charts))
		require.Equal(t, c.want, strings.Join(commands[0].Args(), " "), c.body)
	}
	require.Equal(t, []string{"uninstall", "--namespace=shop", "--no-hooks=true", "web"}, Action{NoHooks: true, Wait: true}.Uninstall("shop", "web").Args())
}
