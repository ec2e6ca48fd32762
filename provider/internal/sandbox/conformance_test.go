package sandbox

import (
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
	"github.com/pulumi/pulumi-rancher2/tests/tally"
)

func anyOf(patterns ...string) *regexp.Regexp { return regexp.MustCompile(strings.Join(patterns, "|")) }

// notCompared lists every field that the replay leaves out, as patterns on "<type>/<path in the body>".
// All others but those in progressFields must be equal, and present on both sides. A null counts as absent.
var notCompared = anyOf(
	// Identity, time and navigation.
	`/(uuid|links|actions|createTypes|expiresAt|downloadTime|createdAt|migration-statusLastUpdated)$`,
	`/(created|removed|lastUsedAt)(TS)?$`, `^collection/(pagination|revision|count)$`, `/ownerReferences/\d+/(uid|type)$`,
	`/metadata/(uid|creationTimestamp|deletionTimestamp|resourceVersion|generation|managedFields|fields|relationships)$`,
	// Random values, and digests of them.
	`/(indexConfigMapName|lastFiveCharacters|client-secret-1|hash)$`, `operation/(status/(command|token|podCreated)|metadata/ownerReferences)$`,
	// What controllers add in their own time: the recordings caught them at arbitrary moments.
	`/(labels|annotations)/[^/]*cattle\.io/`,
	`/(usedLimit|dynamicSchemaSpec|observedGeneration|tokenSecretName|ownerBindingsCreated)$`,
	`^oktaConfig/(entityID|openLdapConfig)$`, `^(project|clusterRegistrationToken)/creatorId$`, `/bootDiskKmsKey$`,
	// What the sandbox does not model.
	`^cluster/(agentImage|agentImageOverride|authImage|desiredAgentImage|desiredAuthImage|apiEndpoint|caCert|version|info)$`,
	`^cluster/(allocatable|capacity|limits|requested|capabilities|clusterSecrets|appliedSpec|readyReconciling|...Status)$`,
	`^(globalRole|globalRoleBinding|clusterRoleTemplateBinding|nodeDriver)/status$`, `^feature/status/(description|type)$`,
	`^kontainerDriver/(actualUrl|executablePath)$`, `^cluster/enableNetworkPolicy$`,
)

// lateFields may be absent from, or empty in, a recording, which was made before a controller had written them.
var lateFields = anyOf(
	`Binding/userPrincipalId$`, `^provisioning.cattle.io.cluster/status$`, `^cluster/(driver|provider)$`,
	`^clusterRegistrationToken/(token|manifestUrl|\w*[cC]ommand)$`,
)

// statusOnly lists the exchanges whose bodies are compared for progress alone, as patterns on "<recording> <method> <path>".
var statusOnly = anyOf(
	// Built-in objects whose rules and metadata the sandbox does not copy.
	`^CloudCredential\w+ \w+ /v3/node[dD]rivers/`, `GET /v3/(globalroles/user[a-z-]*|roletemplates/cluster-member)$`, `settings/server-version$`,
	// Objects that other recordings were changing meanwhile, or that an earlier run had changed.
	`GET /v3/projects\?clusterId=local$`, `^(Secret|Certificate|Registry|ProjectRole)\w* GET /v3/projects/`,
	`^(getSetting|Setting|Feature) GET /v3/(settings/ui-brand|features/)`, `^AppV2 GET .*clusterrepos/apps$`,
	// The recorder cut this list down.
	`GET /v3/authconfigs$`,
)

// secretText matches a token, a checksum or a certificate inside a longer text.
var secretText = anyOf(`[a-z0-9]{54,64}`, `(?s)certificate-authority-data: ".*?"`)

// notReplayed says why an exchange is left out, or returns "".
func notReplayed(e exchange) string {
	switch {
	case e.Status == 307 && strings.Contains(e.Path, "//"):
		return "a redirect from a malformed path"
	case e.Status == 500 && strings.Contains(e.Path, "action=install"):
		return "the recorded server timed out on itself"
	case e.Injected != nil:
		return "the recorder made this answer up"
	case e.Path == "/v3" || e.Path == "/v3/" || e.Path == kube+"/v1":
		return "the body of an API's root was not recorded"
	case pollsARemoval(e):
		return "a poll of an object being removed: the replay lets each deletion finish, and compares its progress alone"
	case strings.Contains(e.Path, "clusterregistrationtokens") && (e.Status == 404 || e.Method == "POST"):
		return "the client raced Rancher to make default-token: the replay lets Rancher win"
	}
	return ""
}

func pollsARemoval(e exchange) bool {
	response := tree.AsObject(e.Response)
	return e.Method == "GET" && e.Injected == nil && (response["removed"] != nil || tree.Deleting(response))
}

// TestRecordingsReplay sends each recorded request to the sandbox, and compares the status and the JSON body.
// Conditions, state and finalizers go to [replay.compareProgress].
// The lists above say what it leaves out. Headers were not recorded, and resource versions in requests are made current.
func TestRecordingsReplay(t *testing.T) {
	all := loadRecordings(t)
	recordings, compared := tally.AtLeast(t, 101, "recordings"), tally.AtLeast(t, 1121, "exchanges")
	exact, passing := tally.AtLeast(t, 202, "comparisons of exact progress"), tally.AtLeast(t, 426, "comparisons of progress on its way")
	skipped := map[string]int{}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		recordings.Run(t, name, func(t *testing.T) {
			r := newReplay(t, all[name])
			for _, other := range prerequisites(name, all) {
				for _, e := range all[other].Steps[0].Exchanges {
					if notReplayed(e) == "" {
						r.send(e)
					}
				}
			}
			for _, s := range all[name].Steps {
				for _, e := range s.Exchanges {
					if why := notReplayed(e); why != "" {
						if skipped[why]++; pollsARemoval(e) {
							r.note(e, tree.AsObject(e.Response), nil)
						}
						continue
					}
					compared.Add(1)
					got := r.send(e)
					r.compare(name, e, got)
					r.noteAnswer(e, got)
				}
			}
			r.compareProgress(exact, passing)
			assertOwnUIDs(t, r.Stored())
		})
	}
	t.Logf("left out: %v", skipped)
}

// replay is a sandbox, with the names that it made up in place of the recorded ones.
type replay struct {
	client
	names     map[string]string
	sightings []sighting
}

func newReplay(t *testing.T, of recording) *replay {
	t.Helper()
	r := &replay{client: start(t, Options{Settle: 1})}
	r.names = map[string]string{}
	r.want(200, "PUT /v3/settings/server-url", `{"value":"https://rancher.example"}`)
	// The recorded server had these drivers on, but where a recording turns one on. Google's it had installed before.
	r.want(200, "POST /v3/nodedrivers/google?action=activate")
	r.Settle()
	for _, driver := range []string{"google", "openstack"} {
		action := "activate"
		if strings.Contains(of.text, driver+"?action=activate") {
			action = "deactivate"
		}
		r.want(200, "POST /v3/nodedrivers/"+driver+"?action="+action)
	}
	r.want(200, "PUT /v3/features/"+SchedulingFeature, `{"value": true}`)
	// What the recordings use and do not make.
	r.names["u-4kh9g"] = tree.Str(r.want(201, "POST /v3/users", `{"username":"robot","name":"Robot","password":"made-up-password-one"}`), "id")
	r.want(201, "POST /v1/catalog.cattle.io.clusterrepos", `{"metadata":{"name":"apps"},"spec":{"url":"https://charts.example"}}`)
	// The recorded server had no machines, clouds or Helm.
	for _, cluster := range []string{"pools", "hosted-aks", "hosted-eks", "hosted-eks-imported", "hosted-gke"} {
		r.HoldCluster(cluster)
	}
	r.HoldFinalizer("demo")
	r.Settle()
	return r
}

func (r *replay) translate(text string) string {
	text = generated.ReplaceAllStringFunc(text, func(name string) string {
		if ours, known := r.names[name]; known {
			return ours
		}
		return name
	})
	return strings.NewReplacer("user-82zdd", core.AdminID, "first-login-password", r.Password).Replace(text)
}

// learn pairs the generated names in a recorded answer with those at the same places in the sandbox's.
func (r *replay) learn(recorded, got any) {
	switch v := recorded.(type) {
	case object:
		for key, item := range v {
			r.learn(item, tree.AsObject(got)[key])
		}
	case []any:
		ours, _ := got.([]any)
		for i := range min(len(v), len(ours)) {
			r.learn(byName(v)[i], byName(ours)[i])
		}
	case string:
		theirs, ours := generated.FindAllString(v, -1), generated.FindAllString(tree.AsString(got), -1)
		for i := range min(len(theirs), len(ours)) {
			if r.names[theirs[i]] == "" {
				r.names[theirs[i]] = ours[i]
			}
		}
	}
}

// byName sorts a collection's data, whose order follows the generated IDs.
func byName(list []any) []any {
	return slices.SortedStableFunc(slices.Values(list), func(a, b any) int {
		return strings.Compare(tree.Str(tree.AsObject(a), "name"), tree.Str(tree.AsObject(b), "name"))
	})
}

func (r *replay) send(e exchange) answer {
	path, body := r.translate(e.Path), ""
	if request := tree.Clone(tree.AsObject(e.Request)); request != nil {
		if tree.Get(request, "metadata.resourceVersion") != nil {
			tree.Set(request, "metadata.resourceVersion", tree.Get(r.want(200, "GET "+path), "metadata.resourceVersion"))
		}
		body = r.translate(tree.ToJSON(request))
	}
	got, err := r.try(e.Method, path, body)
	require.NoError(r.t, err)
	r.learn(e.Response, tree.FromJSON(got.text))
	// The recordings do not say whose token each request carried.
	if user := tree.Str(tree.AsObject(e.Request), "username"); path == "/v1-public/login" && user != "admin" {
		r.token = tree.Str(tree.FromJSON(got.text), "token")
	} else if strings.HasSuffix(path, "action=logout") {
		r.token = r.Token
	}
	r.Settle()
	return got
}

func (r *replay) compare(name string, e exchange, got answer) {
	if !assert.Equal(r.t, e.Status, got.status, "%s %s answered %.300s", e.Method, e.Path, got.text) ||
		tree.AsObject(e.Response) == nil || statusOnly.MatchString(name+" "+e.Method+" "+e.Path) {
		return
	}
	want := tree.FromJSON(r.translate(tree.ToJSON(e.Response)))
	typ := tree.Str(want, "type")
	for _, d := range differences(typ, want, tree.FromJSON(got.text)) {
		r.t.Errorf("%s %s: %s", e.Method, e.Path, d)
	}
}

func differences(path string, want, got any) (found []string) {
	wantList, isList := want.([]any)
	gotList, _ := got.([]any)
	switch {
	case notCompared.MatchString(path), progressFields.MatchString(path), (want == nil || want == "") && lateFields.MatchString(path):
	case tree.AsString(want) != "" && secretText.ReplaceAllString(tree.AsString(want), "…") == secretText.ReplaceAllString(tree.AsString(got), "…"):
	case tree.AsObject(want) != nil && tree.AsObject(got) != nil || strings.HasSuffix(path, "/labels") || strings.HasSuffix(path, "/annotations"):
		keys := object{}
		maps.Copy(keys, tree.AsObject(want))
		maps.Copy(keys, tree.AsObject(got))
		for key := range keys {
			found = append(found, differences(path+"/"+key, tree.AsObject(want)[key], tree.AsObject(got)[key])...)
		}
	case isList && len(wantList) == len(gotList):
		for i := range wantList {
			itemPath := fmt.Sprintf("%s/%d", path, i)
			if path == "collection/data" {
				wantList, gotList = byName(wantList), byName(gotList)
				itemPath = tree.Str(tree.AsObject(wantList[i]), "type")
			}
			found = append(found, differences(itemPath, wantList[i], gotList[i])...)
		}
	case !reflect.DeepEqual(want, got):
		found = append(found, fmt.Sprintf("%s is %.120s, recorded %.120s", path, tree.ToJSON(got), tree.ToJSON(want)))
	}
	return found
}
