//go:build real

package realtest

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest/cases"
	"github.com/pulumi/pulumi-rancher2/tests/tally"
)

func TestLifecycle(t *testing.T) {
	t.Parallel()
	ran := tally.AtLeast(t, 10, "cases")
	for i, c := range cases.In("", "") {
		for _, helm := range []int{4, 3} {
			name := c.Name()
			if c.Kind == "AppV2" {
				name = fmt.Sprint(name, "-helm", helm)
			} else if helm == 3 {
				continue
			}
			ran.Run(t, name, func(t *testing.T) {
				t.Parallel()
				d := realCluster(t, helm)
				if c.Kind != "AppV2" {
					d.withNamespace()
				}
				c := cases.In(d.cluster, d.namespace)[i]
				if declare := c.Declare; helm == 3 {
					c.Declare = func(s *Stack) (first, second Props) {
						first, second = declare(s)
						for _, sinceHelm4 := range []string{"skipSchemaValidation", "serverSide"} {
							delete(first, sinceHelm4)
							delete(second, sinceHelm4)
						}
						return first, second
					}
				}
				c.LiveThrough(d.Stack)
			})
		}
	}
}

func TestARealNamespaceIsInItsProject(t *testing.T) {
	t.Parallel()
	d, pods := realCluster(t, 4), Props{"pods": "9"}
	project := d.Create("Project", Props{"clusterId": d.cluster, "resourceQuota": Props{"projectLimit": pods, "namespaceDefaultLimit": pods}})

	namespace := d.Create("Namespace", Props{"projectId": project.ID, "name": d.namespace})
	annotations := stored(t, "/api/v1/namespaces/"+d.namespace).Map("metadata", "annotations")
	require.Equal(t, project.ID, annotations.String("field.cattle.io/projectId"))
	require.JSONEq(t, `{"limit": {"pods": "9"}}`, annotations.String("field.cattle.io/resourceQuota"))

	require.NoError(t, namespace.Destroy())
	require.Nil(t, stored(t, "/api/v1/namespaces/"+d.namespace))
}

func TestAProjectMemberWritesInTheProjectAlone(t *testing.T) {
	t.Parallel()
	d := realCluster(t, 4).asProjectMember()
	settings := Props{"clusterId": d.cluster, "namespace": d.namespace, "name": "settings", "data": Props{"colour": "green"}}

	d.Create("ConfigMapV2", settings).MustRefresh().MustBeClean(settings)
	require.Equal(t, "green", stored(t, d.inNamespace("configmaps/settings")).String("data", "colour"))

	_, err := d.Import("ConfigMapV2", d.cluster+".kube-system/extension-apiserver-authentication")
	require.ErrorContains(t, err, "forbidden")
}

func TestAWatchPassesThrough(t *testing.T) {
	t.Parallel()
	d := realCluster(t, 4).withNamespace()
	settings := Props{"clusterId": d.cluster, "apiVersion": "v1", "kind": "ConfigMap", "namespace": d.namespace, "name": "settings"}
	d.Create("Manifest", settings)

	events, err := d.Admin.GetText(t.Context(), d.path(d.inNamespace("configmaps?watch=true&timeoutSeconds=1")))
	require.NoError(t, err)
	require.Regexp(t, `"name":"settings".*"type":"ADDED"`, events)
}
