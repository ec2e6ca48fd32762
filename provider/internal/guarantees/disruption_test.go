package guarantees

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest/cases"
	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest/stories"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
	"github.com/pulumi/pulumi-rancher2/tests/tally"
)

const (
	workspace  = "fleet-default"
	localAPI   = "/k8s/clusters/local"
	denial     = "set allowDisruption"
	cannotTell = "cannot tell whether the change disturbs machines"
)

var (
	denyPolicy = Props{"disruptionPolicy": "deny"}
	// forS3 matches what Rancher reads of a credential for an S3 store.
	forS3 = regexp.MustCompile(`-(accessKey|secretKey|default(Region|Endpoint|EndpointCA|SkipSSLVerify|Bucket|Folder))$`)
)

func isPoliced(kind string) bool {
	return catalog.Resource(kind).Signature().Inputs.Child("allowDisruption") != nil
}

// beginInUse creates the subject, and then a cluster whose nodes are built from it, if Rancher has a way to do that.
// It returns a reading of what those nodes get, or nil.
func (l *life) beginInUse() (nodesGet func() any) {
	move := Props{"allowDisruption": nil}
	if l.first["namespace"] == "kube-public" {
		move["namespace"] = workspace
	}
	if l.first["namespaceId"] != nil {
		move["namespaceId"] = workspace
	}
	l.first, l.second = l.first.With(move), l.second.With(move)
	var posted string
	for _, request := range l.mustRun(creating) {
		if request.Method == "POST" {
			posted = request.Path
		} else if collection, _, found := strings.Cut(request.Path, "/secrets/"); found && request.Method == "PATCH" && isPoliced(l.subject.Kind) {
			posted = collection + "/secrets" // it edits another's object
		}
	}
	name := l.subject.Out().At("name")
	if _, id, isCredential := strings.Cut(l.subject.ID, "cattle-global-data:"); isCredential {
		return l.keepSnapshotsWith(localAPI + "/api/v1/namespaces/cattle-global-data/secrets/" + id)
	}
	switch {
	case !strings.HasPrefix(posted, localAPI) || !name.IsString():
		return nil
	case strings.HasSuffix(posted, "/secrets") || strings.HasSuffix(posted, "/configmaps"):
		return l.makeFilesOf(posted + "/" + name.AsString())
	case strings.Contains(posted, "rke-machine-config"):
		return l.makeMachinesOf(posted + "/" + name.AsString())
	}
	return nil
}

func (l *life) addCluster(rkeConfig Props) {
	_, err := l.Admin.Post(l.T.Context(), localAPI+"/apis/provisioning.cattle.io/v1/namespaces/"+workspace+"/clusters", Props{
		"apiVersion": "provisioning.cattle.io/v1", "kind": "Cluster", "metadata": Props{"name": "bystander"},
		"spec": Props{"kubernetesVersion": stories.Version, "rkeConfig": rkeConfig},
	})
	require.NoError(l.T, err)
	l.Sandbox.Settle()
}

func (l *life) keepSnapshotsWith(path string) func() any {
	keys := func() any {
		data := l.Get(path).Map("data")
		maps.DeleteFunc(data, func(key string, _ any) bool { return !forS3.MatchString(key) })
		return data
	}
	if len(keys().(rancher.Object)) == 0 {
		return nil
	}
	l.addCluster(Props{"etcd": Props{"s3": Props{"cloudCredentialName": l.subject.ID}}})
	return keys
}

func (l *life) makeFilesOf(path string) func() any {
	object := l.Get(path)
	if project := object.String("metadata", "annotations", "field.cattle.io/projectId"); project != "" {
		l.Edit(localAPI+"/api/v1/namespaces/"+workspace, Props{"metadata": Props{"annotations": Props{"field.cattle.io/projectId": project}}})
	}
	var items []Props
	for key := range object.Map("data") {
		items = append(items, Props{"key": key, "path": "/etc/" + key})
	}
	source := map[string]string{"Secret": "secret", "ConfigMap": "configMap"}[object.String("kind")]
	l.addCluster(Props{"machineSelectorFiles": []Props{{
		"fileSources": []Props{{source: Props{"name": object.String("metadata", "name"), "items": items}}},
	}}})
	return func() any { return l.Get(path).Map("data") }
}

func (l *life) makeMachinesOf(path string) func() any {
	config := l.Get(path)
	l.addCluster(Props{"machinePools": []Props{{
		"name": "all", "etcdRole": true, "controlPlaneRole": true, "workerRole": true, "quantity": 1,
		"machineConfigRef": Props{"kind": config["kind"], "name": config.String("metadata", "name")},
	}}})
	return func() any {
		options := l.Get(path)
		delete(options, "metadata")
		return options
	}
}

// nodeVersion matches the version of Kubernetes on a cluster's own nodes, or on those of one of a cloud's pools.
var nodeVersion = regexp.MustCompile(`^kubernetesVersion$|Config(V2)?\.node\w+\[\d+\]\.(version|orchestratorVersion)$`)

// upgrades reports whether the case's edit gives nodes another version of Kubernetes.
func (l *life) upgrades() bool {
	first, second := l.first.Map(), l.second.Map()
	return slices.ContainsFunc(pathsIn(second), func(path string) bool {
		return nodeVersion.MatchString(path) && slices.Contains(pathsIn(first), path) && !at(first, path).Equals(at(second, path))
	})
}

// TestDenyKeepsNodesAsTheyAre edits and takes over whatever nodes can be built from, while some are.
func TestDenyKeepsNodesAsTheyAre(t *testing.T) {
	refusals, refusing := tally.AtLeast(t, 20, "refused edits"), sync.Map{}
	forEachCase(t, func(t *testing.T, c cases.Case) {
		live(t, c, func(l *life) {
			nodesGet := l.beginInUse()
			if nodesGet == nil && !isPoliced(c.Kind) {
				return
			}
			l.Configure(denyPolicy)
			if nodesGet != nil {
				before := nodesGet()
				_ = l.twin(Props{"adoptExisting": true}).Up(l.second)
				require.Equal(l.T, before, nodesGet(), "a takeover reached the nodes")
				defer l.requireOnlyAnAllowedEditToChange(nodesGet, before)
			}
			_, inPreview := l.subject.Preview(l.second)
			if _, err := l.run(updating); err != nil || l.upgrades() {
				require.ErrorContains(l.T, inPreview, denial)
				require.ErrorContains(l.T, err, denial)
				require.Empty(l.T, l.Changes())
				refusals.Add(1)
				refusing.Store(c.Kind, true)
			}
		})
	})
	for _, resource := range catalog.Resources {
		if _, refused := refusing.Load(resource.Named()); refusals.Count() >= 20 && isPoliced(resource.Named()) {
			assert.True(t, refused, "%s has allowDisruption, and no case whose edit needs it", resource.Named())
		}
	}
}

// requireOnlyAnAllowedEditToChange also holds that an edit which was refused was no false alarm.
func (l *life) requireOnlyAnAllowedEditToChange(nodesGet func() any, before any) {
	require.Equal(l.T, before, nodesGet(), "an edit reached the nodes")
	_, refused := l.subject.Preview(l.second)
	if refused != nil {
		l.subject.MustUp(l.second.With(Props{"allowDisruption": true}))
		require.NotEqual(l.T, before, nodesGet(), "a false alarm: %v", refused)
	}
}

// TestDenyFailsClosed makes each request fail with which the provider finds out that an edit is disruptive.
func TestDenyFailsClosed(t *testing.T) {
	failed := tally.AtLeast(t, 50, "failed inquiries")
	forEachCase(t, func(t *testing.T, c cases.Case) {
		if !isPoliced(c.Kind) {
			return
		}
		live(t, c, func(l *life) {
			l.beginInUse()
			l.Configure(denyPolicy)
			l.Sandbox.ResetRequests()
			if _, err := l.subject.Preview(l.second); !strings.Contains(fmt.Sprint(err), denial) {
				return
			}
			for _, asked := range l.Sandbox.Requests() {
				for _, policy := range []string{"warn", "deny"} {
					l.Configure(Props{"disruptionPolicy": policy})
					l.Log.Reset()
					l.Sandbox.Inject(sandbox.Fault{Method: "GET", Path: asked.Path, Status: 500, Times: -1})
					if _, err := l.subject.Preview(l.second); err == nil {
						assert.Regexp(l.T, cannotTell+"|this change will", l.Log.Warnings(), "under %s, without %s", policy, asked.Path)
					}
				}
				_, err := l.run(updating)
				require.Error(l.T, err, "without %s", asked.Path)
				require.Empty(l.T, l.Changes(), "without %s", asked.Path)
				failed.Add(1)
			}
		})
	})
}
