package manifests_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest/cases"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

func manifest(kind string, body Props) Props {
	return Props{"clusterId": "local", "apiVersion": "v1", "kind": kind, "body": body}
}

func TestASecretsDataIsSecret(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	inputs := manifest("Secret", Props{"stringData": Props{"password": "made-up-password"}})
	secret := s.Resource("Manifest", "login")
	plan := secret.MustPreview(inputs)
	created := secret.MustUp(inputs).Out()
	imported, err := s.Import("Manifest", secret.ID)
	require.NoError(t, err)

	for when, values := range map[string]providertest.Values{
		"planned inputs": {Map: plan.Inputs}, "planned": plan.Outputs, "created": created,
		"refreshed": secret.MustRefresh().Out(), "refreshed inputs": secret.In(), "imported": imported.Out(), "imported inputs": imported.In(),
	} {
		require.True(t, values.At("body").Secret(), when)
	}
	require.False(t, s.Create("Manifest", manifest("ConfigMap", Props{"data": Props{"colour": "red"}})).Out().At("body").Secret())
}

func TestKubernetesSpellingOfAQuantityIsNoDiff(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	inputs := manifest("LimitRange", Props{"spec": Props{"limits": []Props{{"type": "PersistentVolumeClaim", "max": Props{"storage": "1024000Gi"}}}}})
	limits := s.Create("Manifest", inputs)
	path := "/k8s/clusters/local/api/v1/namespaces/default/limitranges/" + limits.Out().String("name")
	respell := func(storage string) {
		s.Edit(path, Props{"spec": Props{"limits": []Props{{"type": "PersistentVolumeClaim", "max": Props{"storage": storage}}}}})
	}

	respell("1000Ti")
	limits.MustRefresh().MustBeClean(inputs)

	respell("999Ti")
	require.Equal(t, []string{"body.spec.limits"}, limits.MustRefresh().MustPreview(inputs).Paths())
}

func TestAKindIsUsableInTheRunThatDefinesIt(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	widget, group := s.Resource("Manifest", "widget"), s.Name("shop")+".example.com"
	sized := func(spec Props) Props {
		return manifest("Widget", Props{"spec": spec}).With(Props{"apiVersion": group + "/v1"})
	}
	widget.MustPreview(sized(Props{"size": 1}))
	require.Contains(t, s.Log.Warnings(), "apiVersion: the cluster does not serve "+group+"/v1")

	definition := s.Create("Manifest", cases.WidgetDefinition(s))
	widget.MustUp(sized(Props{"size": 1, "colour": "red"}))
	path := "/k8s/clusters/local/apis/" + group + "/v1/namespaces/default/widgetry/" + widget.Out().String("name")
	s.Edit(path, Props{"spec": Props{"theirs": "kept"}})
	widget.MustUp(sized(Props{"size": 0}))
	require.Equal(t, map[string]any{"size": int64(0), "theirs": "kept"}, s.Get(path).Get("spec"))

	require.NoError(t, definition.Destroy())
	s.Eventually("the widget has gone with its kind", func() bool { return widget.Refresh() == nil && widget.ID == "" })
}

func TestAManifestWaitsForItsClusterAndThenForItsCondition(t *testing.T) {
	t.Parallel()
	s := providertest.OnSandbox(t, sandbox.Options{})
	cluster, pod := s.PendingCluster(), s.Resource("Manifest", "web")
	inputs := manifest("Pod", Props{"spec": Props{}}).With(Props{"clusterId": cluster, "name": "web"})
	require.NoError(t, s.Meanwhile(func() error { return pod.Up(inputs) }, "is unavailable", func() { s.Sandbox.Connect(cluster) }))

	up := func() error { return pod.Up(inputs.With(Props{"waitForCondition": "Ready"})) }
	require.NoError(t, s.Meanwhile(up, "waiting for the condition Ready", func() {
		s.Edit("/k8s/clusters/"+cluster+"/api/v1/namespaces/default/pods/web/status", Props{"status": Props{"conditions": []Props{{"type": "Ready", "status": "True"}}}})
	}))

	require.Equal(t, "True", pod.Out().String("status.conditions[0].status"))
}
