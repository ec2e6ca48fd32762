package fleet

import (
	"context"
	"fmt"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

type gitRepoView = engine.View[GitRepoArgs, GitRepoState]

// observeFailure gathers the two conditions by which Fleet turns a repository down.
func observeFailure(_ *gitRepoView, repo rancher.Object) {
	if accepted := repo.Condition("Accepted"); accepted.String("status") == "False" {
		repo.Set(accepted.String("message"), "status", "failure")
	} else if stalled := repo.Condition("Stalled"); stalled.String("status") == "True" {
		repo.Set(stalled.String("message"), "status", "failure")
	}
}

func isRepoReady(_ context.Context, v *gitRepoView) (await.Status, error) {
	repo, ready := v.State, v.Live.Condition("Ready")
	current := v.Live.IsReconciled()
	// An old failure stays in the status until Fleet's next job has run, even once its cause is mended.
	failureIsNew := v.Phase == engine.Creating || current && repo.Failure != v.Stored().Failure
	switch {
	case v.Args.WaitFor == "created":
		return await.Done, nil
	case repo.Failure != "" && failureIsNew:
		return await.Status{}, fmt.Errorf("the repository cannot be deployed: %s", repo.Failure)
	case repo.Failure != "" || !current || repo.Commit == "" || v.Live.String("status", "gitJobStatus") != "Current":
		return await.Pending("waiting for Fleet to fetch the repository").Because(repo.Failure), nil
	case v.Args.WaitFor == "fetched" || repo.Paused || ready.String("status") == "True" && repo.ReadyClusters >= repo.DesiredReadyClusters:
		return await.Done, nil
	}
	return await.Pending("%d of %d clusters ready", repo.ReadyClusters, repo.DesiredReadyClusters).Because(ready.String("message")), nil
}
