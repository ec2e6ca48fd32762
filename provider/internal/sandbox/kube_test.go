package sandbox

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
	"github.com/pulumi/pulumi-rancher2/tests/tally"
)

func TestAWatchSeesEachChangeToWhatItSelects(t *testing.T) {
	c := start(t, Options{})
	c.want(201, "POST "+configMapsAt, `{"metadata":{"name":"a"}}`)
	stream, err := c.open("GET", configMapsAt+"?watch=true&resourceVersion=0&fieldSelector=metadata.name%3Da", "")
	require.NoError(t, err)
	defer func() { _ = stream.Body.Close() }()

	c.want(201, "POST "+configMapsAt, `{"metadata":{"name":"other"}}`)
	c.want(200, "PATCH "+configMapsAt+"/a?dryRun=All", `{"data":{"k":"dry"}}`)
	c.want(200, "PATCH "+configMapsAt+"/a", `{"data":{"k":"v"}}`)
	c.want(200, "DELETE "+configMapsAt+"/a")

	events := json.NewDecoder(stream.Body)
	for _, want := range []string{"ADDED ", "MODIFIED v", "DELETED v"} {
		var e object
		require.NoError(t, events.Decode(&e))
		assert.Equal(t, want, tree.Str(e, "type")+" "+tree.Str(e, "object.data.k"))
	}
}

func TestAnotherPartysFinalizerKeepsAnObject(t *testing.T) {
	c := start(t, Options{})
	for _, collection := range []string{configMapsAt, kube + "/api/v1/namespaces"} {
		c.want(201, "POST "+collection, `{"metadata":{"name":"a","finalizers":["example.com/keep"]}}`)
		c.want(200, "DELETE "+collection+"/a")
		c.Settle()
		assert.True(t, tree.Deleting(c.want(200, "GET "+collection+"/a")))

		c.want(200, "PATCH "+collection+"/a", `{"metadata":{"finalizers":null}}`)
		c.want(404, "GET "+collection+"/a")
	}
}

func TestAHostedClusterBecomesActiveAndAnImportedOneWaits(t *testing.T) {
	c := start(t, Options{})
	credential := tree.Str(c.want(201, "POST /v3/cloudcredentials", `{"name":"aws","amazonec2credentialConfig":{"accessKey":"a","secretKey":"b"}}`), "id")
	before := c.Objects()
	hosted := "/v3/clusters/" + tree.Str(c.want(201, "POST /v3/clusters", `{"name":"hosted","eksConfig":{"region":"eu-west-1",
		"amazonCredentialSecret":"`+credential+`","kubernetesVersion":"1.34","nodeGroups":[{"nodegroupName":"workers","version":"1.34"}]}}`), "id")
	imported := "/v3/clusters/" + tree.Str(c.want(201, "POST /v3/clusters", `{"name":"imported"}`), "id")
	c.Settle()
	assert.Equal(t, "active", c.want(200, "GET "+hosted)["state"])
	assert.Equal(t, "pending", c.want(200, "GET "+imported)["state"])
	c.Connect("imported")
	assert.Equal(t, "active", c.want(200, "GET "+imported)["state"])

	c.want(200, "DELETE "+hosted)
	c.want(200, "DELETE "+imported)
	c.Settle()
	assert.Equal(t, before, c.Objects())
}

func TestAWorkspaceTakesItsRepositoriesWithIt(t *testing.T) {
	const (
		workspaces = kube + "/apis/management.cattle.io/v3/fleetworkspaces"
		repos      = kube + "/apis/fleet.cattle.io/v1alpha1/namespaces/edge/gitrepos"
	)
	c := start(t, Options{})
	c.want(201, "POST "+workspaces, `{"kind":"FleetWorkspace","metadata":{"name":"edge"}}`)
	c.want(201, "POST "+repos, `{"kind":"GitRepo","metadata":{"name":"apps"},"spec":{"repo":"https://git.example/apps"}}`)
	c.Settle()
	assert.True(t, tree.Holds(c.want(200, "GET "+repos+"/apps"), "Ready"))

	c.want(200, "DELETE "+workspaces+"/edge")
	c.Settle()
	c.want(404, "GET "+repos+"/apps")
}

func TestADefinitionAddsAKind(t *testing.T) {
	c := start(t, Options{})
	c.want(404, "GET "+kube+"/apis/example.com/v1")
	c.want(201, "POST "+kube+"/apis/apiextensions.k8s.io/v1/customresourcedefinitions", `{"metadata":{"name":"mice.example.com"},
		"spec":{"group":"example.com","scope":"Cluster","names":{"kind":"Mouse","plural":"mice"},"versions":[{"name":"v1"}]}}`)
	assert.Equal(t, "mice", tree.Children(c.want(200, "GET "+kube+"/apis/example.com/v1"), "resources")[0]["name"])
	c.want(201, "POST "+kube+"/apis/example.com/v1/mice", `{"kind":"Mouse","metadata":{"name":"a"}}`)
}

func TestTheControlsDecideAClustersFate(t *testing.T) {
	c := start(t, Options{})
	ready := func(name string) any {
		return tree.Condition(c.want(200, "GET "+clustersPath+"/"+name), "Ready")["status"]
	}

	c.HoldCluster("pools")
	c.cluster("pools", withPool)
	assert.Equal(t, "Unknown", ready("pools"))
	c.FailProvisioning("pools", "no capacity")
	assert.Equal(t, "Unknown", ready("pools"), "Rancher makes a failed machine again")
	c.ReleaseCluster("pools")
	assert.Equal(t, "True", ready("pools"))

	inside := "GET /k8s/clusters/" + c.cluster("custom", `{"rkeConfig":{}}`) + "/api/v1/namespaces/default"
	c.want(503, inside)
	require.NoError(t, c.RegisterNodes("custom", Node{Name: "one", Etcd: true, ControlPlane: true, Worker: true}))
	c.want(200, inside)
	c.Disconnect("custom")
	c.want(503, inside)
}

func TestTheAdmissionArgumentIsAddedFirstAndNeverMoved(t *testing.T) {
	const (
		admission = "admission-control-config-file=/etc/rancher/rke2/config/rancher-psact.yaml"
		audit     = "audit-log-maxage=30"
	)
	c := start(t, Options{})
	c.cluster("shop", `{"kubernetesVersion":"v1.34.3+rke2r1","rkeConfig":{}}`)
	write := func(template string, args ...string) []string {
		return tree.Texts(c.want(200, "PATCH "+clustersPath+"/shop", tree.ToJSON(object{"spec": object{
			"defaultPodSecurityAdmissionConfigurationTemplateName": template,
			"rkeConfig": object{"machineGlobalConfig": object{"kube-apiserver-arg": args}},
		}})), "spec.rkeConfig.machineGlobalConfig.kube-apiserver-arg")
	}
	assert.Equal(t, []string{admission, audit}, write("rancher-restricted", audit))
	assert.Equal(t, []string{audit, admission}, write("rancher-restricted", audit, admission))
	assert.Equal(t, []string{audit}, write("", audit, admission))
}

func TestASnapshotIsTakenForEachGeneration(t *testing.T) {
	c := start(t, Options{})
	c.cluster("prod", withPool)
	const rke = kube + "/apis/rke.cattle.io/v1/namespaces/fleet-default/"
	for i, generation := range []string{"1", "2"} {
		c.want(200, "PATCH "+clustersPath+"/prod", `{"spec":{"rkeConfig":{"etcdSnapshotCreate":{"generation":`, generation, `}}}}`)
		c.Settle()
		assert.Equal(t, "Finished", tree.Str(c.want(200, "GET "+rke+"rkecontrolplanes/prod"), "status.etcdSnapshotCreatePhase"))
		assert.Len(t, c.want(200, "GET "+rke+"etcdsnapshots")["items"], 2*(i+1), "one for each etcd node")
	}
	c.want(400, "PATCH "+clustersPath+"/prod", `{"spec":{"rkeConfig":{"etcdSnapshotRestore":{"name":"none","restoreRKEConfig":"all"}}}}`)
}

func TestAStandardUserReadsTheirClusterOnlyAfterAWhile(t *testing.T) {
	const cluster = `{"kind":"Cluster","metadata":{"name":"mine"},"spec":{"rkeConfig":{}}}`
	slow := start(t, Options{Settle: time.Hour})
	slow = slow.as(slow.AddUser("dev").Token)
	slow.want(201, "POST "+clustersPath, cluster)
	slow.want(403, "GET "+clustersPath+"/mine")

	c := start(t, Options{})
	c.cluster("theirs", `{}`)
	c = c.as(c.AddUser("dev").Token)
	id := c.cluster("mine", `{"rkeConfig":{}}`)
	c.want(200, "GET /v3/clusterregistrationtokens/"+id+":default-token")
	c.want(403, "GET "+clustersPath)
	assert.Len(t, c.want(200, "GET /v1/provisioning.cattle.io.clusters")["data"], 1)
}

func TestHelmInstallsFailsAndUninstalls(t *testing.T) {
	const (
		install = "POST /v1/catalog.cattle.io.clusterrepos/rancher-charts?action=upgrade"
		request = `{"install":true,"namespace":"web","charts":[{"chartName":"demo","releaseName":"demo","version":"1.0.0"}]}`
		app     = "/v1/catalog.cattle.io.apps/web/demo"
	)
	c := start(t, Options{})
	c.FailHelm("demo", "hook failed")
	operation := tree.Str(c.want(201, install, request), "operationName")
	c.Settle()
	log, err := c.try("GET", "/v1/catalog.cattle.io.operations/web/"+operation+"?link=logs", "")
	require.NoError(t, err)
	assert.Contains(t, log.text, "Error: hook failed")

	c.FailHelm("demo", "")
	c.want(201, install, request)
	c.Settle()
	assert.Equal(t, "deployed", tree.Str(c.want(200, "GET "+app), "status.summary.state"))
	c.want(200, "GET "+kube+"/api/v1/namespaces/web/secrets/sh.helm.release.v1.demo.v2")

	c.want(201, "POST "+app+"?action=uninstall", `{}`)
	c.Settle()
	c.want(404, "POST "+app+"?action=uninstall", `{}`)
}

func TestDeletingAKubeconfigRevokesItsToken(t *testing.T) {
	const kubeconfigs = kube + "/apis/ext.cattle.io/v1/kubeconfigs"
	c := start(t, Options{})
	c.want(400, "POST "+kubeconfigs, `{"kind":"Kubeconfig","spec":{"clusters":["local"],"ttl":99999999}}`)
	made := c.want(201, "POST "+kubeconfigs, `{"kind":"Kubeconfig","spec":{"clusters":["local"]}}`)
	token := tree.Texts(made, "status.tokens")[0]
	assert.Contains(t, tree.Str(made, "status.value"), token+":")
	assert.Empty(t, tree.Str(c.want(200, "GET "+kubeconfigs+"/"+tree.NameOf(made)), "status.value"))

	c.want(200, "DELETE "+kubeconfigs+"/"+tree.NameOf(made))
	c.want(404, "GET /v3/tokens/"+token)
}

func TestEachReleaseHasItsOwnAPI(t *testing.T) {
	releases := tally.AtLeast(t, 4, "releases")
	for _, tc := range []struct {
		version          string
		login, githubApp int
		tokenInSecret    bool
	}{{"v2.12.12", 404, 404, false}, {"v2.13.8", 401, 200, true}, {"v2.15.0", 401, 200, true}, {"dev", 401, 200, true}} {
		c := start(t, Options{Version: tc.version})
		assert.Equal(t, tc.version, c.as("").want(200, "GET /rancherversion")["Version"])
		c.want(tc.login, "POST /v1-public/login", `{}`)
		c.want(tc.githubApp, "GET /v3/authconfigs/githubapp")
		token := c.want(200, "GET "+kube+"/apis/management.cattle.io/v3/namespaces/local/clusterregistrationtokens/default-token")
		assert.Equal(t, tc.tokenInSecret, tree.Str(token, "status.token") == "", tc.version)
		releases.Add(1)
	}
}
