package compat

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
	"github.com/pulumi/pulumi-rancher2/tests/bridged"
	"github.com/pulumi/pulumi-rancher2/tests/recorded"
)

// recording is what the bridged provider did for one entry. Its first step is the create.
type recording struct {
	Steps []struct {
		Step      string
		Inputs    map[string]any
		Exchanges []exchange
	}
}

type exchange struct {
	Method, Path      string
	Status            int
	Request, Response any
}

// replay is a stack whose sandbox holds what a recording created, under names of its own.
type replay struct {
	*providertest.Stack
	t     *testing.T
	names map[string]string
	done  map[string]bool
}

func replayed(t *testing.T, entry bridged.Entry, entries []bridged.Entry) *replay {
	isBootstrap := entry.Name == "Bootstrap"
	r := &replay{Stack: providertest.OnSandbox(t, sandbox.Options{FirstLogin: isBootstrap}), t: t, done: map[string]bool{}}
	r.names = map[string]string{
		"https://rancher.example/": r.Sandbox.URL + "/", `https://rancher.example"`: r.Sandbox.URL + `"`,
		"user-82zdd": r.Get("/v3/users?username=admin").List("data")[0].String("id"), "first-login-password": r.Sandbox.Password,
	}
	for _, driver := range []string{"google", "openstack"} {
		r.do(http.MethodPost, "/v3/nodedrivers/"+driver+"?action=activate", nil)
	}
	r.do(http.MethodPut, "/v3/features/"+sandbox.SchedulingFeature, rancher.Object{"value": true})
	r.create(entry, entries)
	if isBootstrap {
		r.Configure(providertest.Props{"bootstrap": true, "tokenKey": nil})
	}
	if entry.Name == "ClusterRke2" {
		r.Sandbox.Connect("imported-rke2") // Rancher takes the recorded upgrade only then.
	}
	return r
}

func (r *replay) recording(entry bridged.Entry) recording {
	return recorded.Read[recording](r.t, "rancher/lifecycles/"+entry.Name)
}

func (r *replay) create(entry bridged.Entry, entries []bridged.Entry) {
	for _, urn := range entry.Resource.Dependencies {
		if i := slices.IndexFunc(entries, func(e bridged.Entry) bool { return e.Name == urn.Name() }); i >= 0 && !r.done[urn.Name()] {
			r.done[urn.Name()] = true
			r.create(entries[i], entries)
		}
	}
	// A cloud's operator needs the credential, which some recordings made beforehand.
	for _, match := range credentialID.FindAllStringSubmatch(fmt.Sprint(entry.Program), -1) {
		if r.names[match[1]] == "" {
			secret := rancher.Object{"apiVersion": "v1", "kind": "Secret", "metadata": rancher.Object{"name": match[1]}}
			r.Sandbox.Do(http.MethodPost, "/k8s/clusters/local/api/v1/namespaces/cattle-global-data/secrets", secret)
		}
	}
	if entry.Name == "CustomUserToken" {
		user := r.do(http.MethodPost, "/v3/users", rancher.Object{"username": entry.Program["username"], "password": r.recording(entry).Steps[0].Inputs["password"]})
		r.do(http.MethodPost, "/v3/globalrolebindings", rancher.Object{"userId": user["id"], "globalRoleId": "user"})
		r.names[entry.Resource.Outputs["userId"].(string)] = user.String("id")
	}

	client := r.Admin
	for _, e := range r.recording(entry).Steps[0].Exchanges {
		if e.Status >= http.StatusMultipleChoices || strings.Contains(e.Path, "clusterregistrationtokens") {
			continue // Rancher makes a cluster's token by itself.
		}
		var reply rancher.Object
		var err error
		path, body := r.translate(e.Path), r.body(e.Request)
		switch {
		case e.Method == http.MethodGet && strings.Contains(e.Path, "provisioning.cattle.io"):
			reply, err = client.Get(r.t.Context(), path)
		case strings.HasSuffix(e.Path, "/login"):
			client, err = r.Admin.Login(r.t.Context(), body.String("username"), body.String("password"))
		case e.Method == http.MethodPost:
			reply, err = client.Post(r.t.Context(), path, body)
		case e.Method == http.MethodPut:
			reply, err = client.Put(r.t.Context(), path, body)
		}
		require.NoError(r.t, err)
		r.learn(e.Response, reply)
		r.Sandbox.Settle()
	}
}

func (r *replay) do(method, path string, body any) rancher.Object {
	status, answer := r.Sandbox.Do(method, path, body)
	require.Less(r.t, status, http.StatusMultipleChoices, "%s %s: %v", method, path, answer)
	r.Sandbox.Settle()
	return answer
}

func (r *replay) body(recorded any) (body rancher.Object) {
	text, err := json.Marshal(recorded)
	require.NoError(r.t, err)
	require.NoError(r.t, json.Unmarshal([]byte(r.translate(string(text))), &body))
	return body
}

var (
	credentialID    = regexp.MustCompile(`cattle-global-data:(cc-\w+)`)
	lastPart        = regexp.MustCompile(`[^:/]+$`)
	kubeconfigToken = regexp.MustCompile(`kubeconfig-[\w-]+:\w+`)
)

// learn pairs the names and tokens that the recorded server made up with the sandbox's.
func (r *replay) learn(recorded any, ours rancher.Object) {
	theirs, _ := recorded.(map[string]any)
	for _, find := range []func(rancher.Object) string{
		func(o rancher.Object) string { return lastPart.FindString(o.String("id")) },
		func(o rancher.Object) string { return o.String("status", "clusterName") },
		func(o rancher.Object) string { return o.String("token") },
		func(o rancher.Object) string { return kubeconfigToken.FindString(o.String("config")) },
	} {
		if was, is := find(theirs), find(ours); was != "" && is != "" {
			r.names[was] = is
		}
	}
}

func (r *replay) translate(text string) string {
	var pairs []string
	// A token starts with its ID, so the longer must come first.
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(r.names))) {
		pairs = append(pairs, name, r.names[name])
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

// editedProgram is the program of the recording's update.
func (r *replay) editedProgram(entry bridged.Entry) map[string]any {
	for _, step := range r.recording(entry).Steps {
		if step.Step == "update" {
			return step.Inputs
		}
	}
	require.Equal(r.t, "Bootstrap", entry.Name, "only its recording has no update")
	edited := maps.Clone(entry.Program)
	edited["uiDefaultLanding"] = "ember"
	return edited
}
