package fleet

import (
	"context"
	"fmt"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// longestPollWait is the longest polling interval that a new revision waits out.
const longestPollWait = time.Minute

// gitSource follows a GitRepo from a write to its bundles.
type gitSource struct {
	// stalePoll is the poll from before the write, if its commit is of another branch, revision or repository.
	stalePoll string
	// jobIsOver names the generation and commit whose job is known to be over, or hidden.
	jobIsOver string
}

func newGitSource(written, oldSpec rancher.Object) *gitSource {
	changed := func(field string) bool { return oldSpec.String(field) != written.String("spec", field) }
	// Fleet polls a new repository or branch at once, and a new revision only when a poll is due. The job
	// clones that revision either way, so a poll that is far off would add nothing but the commit's name.
	interval, _ := time.ParseDuration(written.String("spec", "pollingInterval")) // unset is 15 seconds
	moved := changed("repo") || changed("branch") || changed("revision") && interval <= longestPollWait
	if !moved || written.IsReconciled() || written.Bool("spec", "disablePolling") {
		return &gitSource{}
	}
	return &gitSource{stalePoll: lastPoll(written)}
}

// lastPoll tells one poll from another, even within a second.
func lastPoll(repo rancher.Object) string {
	return fmt.Sprint(repo.String("status", "lastPollingTriggered"), " ", repo.String("status", "pollingCommit"))
}

func (*gitSource) noun() string        { return "repository" }
func (*gitSource) bundleLabel() string { return "fleet.cattle.io/repo-name" }

func (*gitSource) isCurrent(repo, bundle rancher.Object) bool {
	return bundle.String("metadata", "labels", "fleet.cattle.io/commit") == repo.String("status", "commit")
}

func (g *gitSource) isRead(ctx context.Context, client rancher.Reader, repo rancher.Object) (await.Status, error) {
	commit, polled := repo.String("status", "commit"), repo.String("status", "pollingCommit")
	// A new commit is in pollingCommit for a moment before it has a job. A webhook's may be newer still.
	overtaken := polled != "" && polled != commit && commit != repo.String("status", "webhookCommit") && !repo.Bool("spec", "disablePolling")
	if !repo.IsReconciled() || commit == "" || lastPoll(repo) == g.stalePoll || overtaken || repo.String("status", "gitJobStatus") != "Current" {
		return await.Pending("waiting for Fleet to fetch the repository"), nil
	}
	job := fmt.Sprint(repo.Int("metadata", "generation"), " ", commit)
	if job != g.jobIsOver {
		if running, err := hasRunningJob(ctx, client, repo); running || err != nil {
			return await.Pending("waiting for Fleet's job to read commit %.7s", commit), err
		}
	}
	g.jobIsOver = job
	return await.Done, nil
}

// hasRunningJob looks at the job itself, since gitJobStatus is Current while it runs. Nothing else shows that a new
// spec has reached the bundles of an unchanged commit. A workspace's members may not read jobs, and do without.
func hasRunningJob(ctx context.Context, client rancher.Reader, repo rancher.Object) (bool, error) {
	jobs, err := client.List(ctx, engine.Kube{APIVersion: "batch/v1", Kind: "Job", Namespace: repo.String("metadata", "namespace")}.CollectionPath())
	for _, job := range jobs {
		owned := rancher.Find(job.List("metadata", "ownerReferences"), repo.String("metadata", "uid"), "uid") != nil
		// The failed job of another repository address is never cleared away.
		ofThisSpec := job.String("metadata", "annotations", "generation") == fmt.Sprint(repo.Int("metadata", "generation"))
		if failed := job.Condition("Failed").String("status") == "True"; owned && job.Int("status", "succeeded") == 0 && (ofThisSpec || !failed) {
			return true, nil
		}
	}
	return false, rancher.UnlessHidden(err)
}
