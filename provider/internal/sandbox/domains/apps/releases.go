package apps

import (
	"cmp"
	"compress/gzip"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/helmcli"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// Helm keeps each revision of a release in a secret: JSON, gzipped, then base64 twice.

func encodeRelease(release object) string {
	return tree.Encode(tree.Encode(string(core.Compress([]byte(tree.ToJSON(release))))))
}

// releaseIn returns nil for a secret that holds no release.
func releaseIn(secret object) object {
	reader, err := gzip.NewReader(strings.NewReader(tree.Decode(tree.Decode(tree.Get(secret, "data.release")))))
	if err != nil {
		return nil
	}
	text, _ := io.ReadAll(reader) // What is cut short does not parse.
	return tree.FromJSON(string(text))
}

func revisionOf(secret object) int {
	revision, _ := strconv.Atoi(tree.Label(secret, "version"))
	return revision
}

func oldestFirst(secrets []object) []object {
	slices.SortFunc(secrets, func(a, b object) int { return cmp.Compare(revisionOf(a), revisionOf(b)) })
	return secrets
}

// recordChanged makes the App again when a client edits the newest record. An App goes with the record that
// owns it, and Rancher does not look at the one before until that changes.
func recordChanged(s *core.Server, w *core.Write) {
	if w.Old == nil || tree.Label(w.Obj, "owner") != "helm" {
		return
	}
	s.Later(func() {
		app := apps.At(w.Namespace, tree.Label(w.Obj, "name")).In(w.Cluster)
		if past := history(s, app); len(past) > 0 && tree.NameOf(past[len(past)-1]) == w.Name {
			showRelease(s, app, past)
		}
	})
}

// showRelease makes an App of the newest of a release's secrets, as Rancher's pkg/controllers/dashboard/helm/apps.go does.
func showRelease(s *core.Server, r kinds.Ref, secrets []object) {
	if len(secrets) == 0 {
		s.Erase(r)
		return
	}
	secret := oldestFirst(secrets)[len(secrets)-1]
	release := releaseIn(secret)
	if release == nil {
		return
	}
	state := tree.Str(release, "info.status")
	s.Ensure(r, object{})
	s.Edit(r, func(app object) {
		if repo := tree.Label(secret, helmcli.RepoLabel); repo != "" {
			tree.SetLabel(app, helmcli.RepoLabel, repo)
		}
		tree.Set(app, "metadata.ownerReferences", []object{tree.OwnerReference(secret)})
		app["spec"] = object{
			"name": r.Name, "namespace": r.Namespace, "version": release["version"], "helmVersion": helmMajor(s),
			"chart": object{"metadata": tree.Get(release, "chart.metadata")},
			"info":  object{"status": state, "description": tree.Get(release, "info.description"), "firstDeployed": tree.Get(release, "info.first_deployed")},
		}
	})
	s.Edit(r, func(app object) {
		summary := object{"state": state}
		if state == "failed" {
			summary["error"] = true
		} else if state == "uninstalling" || strings.HasPrefix(state, "pending") {
			summary["transitioning"] = true
		}
		app["status"] = object{"summary": summary, "observedGeneration": tree.Get(app, "metadata.generation")}
	})
}
