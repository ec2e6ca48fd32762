package fleet

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// The sandbox has no Git server. Each branch and revision has one commit and every path, unless its name has this in it.
const absent = "absent"

// jobSteps is how many settle times a job runs, which leaves room for a wait that ends early to show.
const jobSteps = 3

func gitRepoController() core.Controller {
	return core.Controller{
		Admit:   core.Constraints{"spec.repo": core.RequiredText, "spec.caBundle": core.Bytes}.Admit,
		Removed: removeBundles,
		Changed: func(s *core.Server, w *core.Write) {
			if tree.Num(w.Old, "metadata.generation") != tree.Num(w.Obj, "metadata.generation") {
				sync(s, w.Ref)
			}
		},
	}
}

// sync takes a new spec through Fleet's steps. An update gets a job for the old commit before any poll has found the new one.
func sync(s *core.Server, r kinds.Ref) {
	steps(s,
		func() bool { reportOn(s, r); return true },
		func() bool { return reconcile(s, r) },
		func() bool { return !tree.Flag(s.Get(r), "spec.disablePolling") && poll(s, r) },
		func() bool { return reconcile(s, r) },
	)
}

// retryWithSecret is Fleet's watch on the secrets that repositories name.
func retryWithSecret(s *core.Server, w *core.Write) {
	if w.Cluster != kinds.Local {
		return
	}
	for _, repo := range s.Where(gitRepos.At(w.Namespace, ""), func(o object) bool { _, name := helmSecret(o); return name == w.Name }) {
		sync(s, gitRepos.All().Of(repo))
	}
}

func helmSecret(repo object) (field, name string) {
	if name := tree.Str(repo, "spec.helmSecretNameForPaths"); name != "" {
		return "HelmSecretNameForPaths", name
	}
	return "helmSecretName", tree.Str(repo, "spec.helmSecretName")
}

// latestCommit sets GitPolling as it looks for the commit.
func latestCommit(s *core.Server, repo object) (commit, failure string) {
	address, branch, revision := tree.Str(repo, "spec.repo"), cmp.Or(tree.Str(repo, "spec.branch"), "master"), tree.Str(repo, "spec.revision")
	switch {
	case core.Unreachable(address):
		failure = fmt.Sprintf("Get %q: no such host", address)
	case strings.Contains(revision, absent):
		failure = "commit not found for revision: " + revision
	case revision == "" && strings.Contains(branch, absent):
		failure = "commit not found for branch: " + branch
	default:
		s.Satisfy(repo, "GitPolling")
		return fmt.Sprintf("%.20x", sha256.Sum256([]byte(address+" "+cmp.Or(revision, branch)))), ""
	}
	s.SetCondition(repo, "GitPolling", "False", failure)
	return "", failure
}

// poll follows gitops/reconciler/polling_job.go, and reports whether it found a new commit. The sandbox polls
// once for each spec, and not at intervals.
func poll(s *core.Server, r kinds.Ref) (found bool) {
	s.Edit(r, func(repo object) {
		tree.Set(repo, "status.lastPollingTriggered", s.Timestamp())
		if commit, failure := latestCommit(s, repo); failure != "" {
			s.SetConditionBecause(repo, "Stalled", "True", "Stalled", failure)
		} else {
			tree.Set(repo, "status.pollingCommit", commit)
			found = commit != tree.Str(repo, "status.commit")
		}
	})
	return found
}

// reconcile follows gitops/reconciler/gitjob_controller.go. A refusal leaves observedGeneration behind, and a
// job counts as Current whether it is missing, running or done.
func reconcile(s *core.Server, r kinds.Ref) bool {
	return s.Edit(r, func(repo object) {
		status := tree.Branch(repo, "status")
		commit := cmp.Or(tree.Str(status, "pollingCommit"), tree.Str(status, "commit"))
		if tree.Flag(repo, "spec.disablePolling") {
			latest, _ := latestCommit(s, repo)
			commit = cmp.Or(latest, commit)
			status["pollingCommit"] = commit
		}
		if commit != "" {
			if field, name := helmSecret(repo); name != "" && s.Get(kinds.Secrets.At(r.Namespace, name)) == nil {
				s.SetCondition(repo, "Accepted", "False", fmt.Sprintf("error validating external secrets: failed to look up %s, error: Secret %q not found", field, name))
				return
			}
			status["commit"] = commit
			startJob(s, r, tree.Clone(repo))
		}
		status["observedGeneration"], status["gitJobStatus"] = tree.Get(repo, "metadata.generation"), "Current"
		s.Satisfy(repo, "Accepted")
		s.SetCondition(repo, "Stalled", "False", "")
	}) != nil
}

// startJob replaces the repository's job (gitops/reconciler/gitjob.go). One that succeeds is deleted.
func startJob(s *core.Server, r kinds.Ref, repo object) {
	jobs := s.FindKind(kinds.Local, func(k *kinds.Kind) bool { return k.Resource() == "jobs.batch" })
	s.EraseWhere(jobs.At(r.Namespace, ""), func(job object) bool {
		return slices.ContainsFunc(tree.Children(job, "metadata.ownerReferences"), tree.Has("uid", tree.Str(repo, "metadata.uid")))
	})
	commit := tree.Str(repo, "status.commit")
	at := jobs.At(r.Namespace, r.Name+"-"+commit[:5])
	annotations := object{"commit": commit, "generation": fmt.Sprint(tree.Num(repo, "metadata.generation"))}
	uid := tree.Str(s.Install(at, tree.OwnedBy(repo, object{"metadata": object{"annotations": annotations}, "status": object{"active": 1}})), "metadata.uid")
	runs := func() bool { return tree.Str(s.Get(at), "metadata.uid") == uid }

	steps(s, append(slices.Repeat([]func() bool{runs}, jobSteps-1), func() bool {
		if !runs() {
			return false
		}
		if makeBundles(s, r, repo) {
			s.Erase(at)
			return false
		}
		s.Edit(at, func(job object) { job["status"] = object{"failed": 1}; s.Satisfy(job, "Failed") })
		s.Edit(r, func(o object) {
			tree.Set(o, "status.gitJobStatus", "Failed")
			s.SetConditionBecause(o, "Stalled", "True", "Stalled", fmt.Sprintf("no resource found at the following paths to deploy: %v", tree.Texts(repo, "spec.paths")))
		})
		return false
	})...)
}

// makeBundles is `fleet apply` (internal/cmd/cli/apply/apply.go): a bundle for each path, and no others.
func makeBundles(s *core.Server, r kinds.Ref, repo object) (found bool) {
	paths, commit := tree.Texts(repo, "spec.paths"), tree.Str(repo, "status.commit")
	if len(paths) == 0 {
		paths = []string{""}
	}
	var made []string
	for _, path := range slices.DeleteFunc(paths, func(path string) bool { return strings.Contains(path, absent) }) {
		name := strings.Join(strings.FieldsFunc(strings.ToLower(r.Name+"-"+path), func(c rune) bool { return (c < 'a' || c > 'z') && (c < '0' || c > '9') }), "-")
		spec := object{"resources": []object{{"name": "commit.yaml", "content": commit}}}
		for _, field := range []string{"targets", "paused", "serviceAccount", "forceSyncGeneration", "keepResources", "deleteNamespace", "correctDrift"} {
			tree.Set(spec, field, tree.Get(repo, "spec."+field))
		}
		tree.Set(spec, "namespace", tree.Get(repo, "spec.targetNamespace"))
		writeBundle(s, r, name, object{"fleet.cattle.io/commit": commit}, spec)
		made = append(made, name)
	}
	for _, bundle := range bundlesOf(s, r) {
		if len(made) > 0 && !slices.Contains(made, tree.NameOf(bundle)) {
			s.Erase(bundles.All().Of(bundle))
		}
	}
	return len(made) > 0
}
