package fleet

import (
	"context"
	"fmt"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// GitRepoArgs declares a Git repository that Fleet deploys.
type GitRepoArgs struct {
	InWorkspace
	GitRepoSpec `wire:"spec"`
	// WaitFor is how far an update waits: until the repository is `created`, until Fleet has `fetched`
	// its commit and made bundles of it, or until those are `ready` on every target. A paused repository is only
	// fetched, and a paused cluster is passed over with a warning.
	WaitFor string `pulumi:"waitFor,optional" wire:"-" default:"ready" enum:"created,fetched,ready"`
}

// GitRepoSpec says what to deploy, and where.
type GitRepoSpec struct {
	Repo     string   `pulumi:"repo" wire:",nonempty"` // The repository's address, over HTTPS or SSH.
	Branch   string   `pulumi:"branch,optional"`       // The branch to follow. Fleet takes `master` without it.
	Revision string   `pulumi:"revision,optional"`     // A commit or tag to stay at, in place of a branch.
	Paths    []string `pulumi:"paths,optional"`        // The folders to deploy, which may be globs. Without any, the root.
	// Bundles names each bundle's folder and options file, in place of Fleet's search of `paths`.
	Bundles []BundleSource `pulumi:"bundles,optional"`
	// Targets picks the clusters. The first that matches one counts. Without any, the group `default` is the target.
	Targets []Target `pulumi:"targets,optional"`

	TargetNamespace string `pulumi:"targetNamespace,optional"` // The one namespace that everything is deployed to.
	ServiceAccount  string `pulumi:"serviceAccount,optional"`  // The account in each cluster that deploys.
	Paused          bool   `pulumi:"paused,optional"`          // Keeps new commits from being deployed.
	KeepResources   bool   `pulumi:"keepResources,optional"`   // Leaves what was deployed when the repository is deleted.
	DeleteNamespace bool   `pulumi:"deleteNamespace,optional"` // Deletes the namespaces that were made, when the repository is deleted.
	// CorrectDrift says whether Fleet undoes changes that are made in the clusters.
	CorrectDrift *CorrectDrift `pulumi:"correctDrift,optional"`

	PollingInterval     string `pulumi:"pollingInterval,optional" wire:",duration"` // The time between looks for a new commit, such as `1m`.
	DisablePolling      bool   `pulumi:"disablePolling,optional"`                   // Leaves it to a webhook to tell of new commits.
	WebhookSecret       string `pulumi:"webhookSecret,optional"`                    // The name of the secret that verifies the Git server's webhook.
	ForceSyncGeneration int    `pulumi:"forceSyncGeneration,optional"`              // A number to raise, to deploy again without a new commit.

	ClientSecretName       string `pulumi:"clientSecretName,optional"`                         // The secret in the workspace with the login to Git.
	HelmSecretName         string `pulumi:"helmSecretName,optional"`                           // The secret with the login to Helm repositories.
	HelmSecretNameForPaths string `pulumi:"helmSecretNameForPaths,optional"`                   // The secret with a Helm login for each path.
	HelmRepoURLRegex       string `pulumi:"helmRepoUrlRegex,optional" wire:"helmRepoURLRegex"` // The Helm repositories that may be given the login in `helmSecretName`.
	OCIRegistrySecret      string `pulumi:"ociRegistrySecret,optional"`                        // The secret of an OCI registry to store the bundles in.
	CABundle               string `pulumi:"caBundle,optional" wire:",pem,base64"`              // The authority that signed the Git server's certificate, as PEM.
	Insecure               bool   `pulumi:"insecure,optional" wire:"insecureSkipTLSVerify"`    // Accepts the Git server's certificate unverified.
}

// BundleSource is where one bundle lies in the repository.
type BundleSource struct {
	Base    string `pulumi:"base"`             // The bundle's folder.
	Options string `pulumi:"options,optional"` // Its options file, relative to `base`. Fleet takes `fleet.yaml` without it.
}

// Target picks the clusters that meet all of its rules.
type Target struct {
	Name                 string    `pulumi:"name,optional"`                                   // A name for display.
	ClusterName          string    `pulumi:"clusterName,optional"`                            // One cluster, by its name in Fleet.
	ClusterSelector      *Selector `pulumi:"clusterSelector,optional" wire:",keepempty"`      // The clusters with these labels.
	ClusterGroup         string    `pulumi:"clusterGroup,optional"`                           // The clusters of one FleetClusterGroup.
	ClusterGroupSelector *Selector `pulumi:"clusterGroupSelector,optional" wire:",keepempty"` // The clusters of the groups with these labels.
}

// CorrectDrift says how Fleet undoes changes that are made in the clusters.
type CorrectDrift struct {
	Enabled         bool `pulumi:"enabled,optional"`         // Rolls back such changes.
	Force           bool `pulumi:"force,optional"`           // Replaces objects that cannot be patched.
	KeepFailHistory bool `pulumi:"keepFailHistory,optional"` // Keeps failed rollbacks in Helm's history.
}

// GitRepoState is a repository, with what Fleet reported when it was last read.
type GitRepoState struct {
	GitRepoArgs
	Commit               string `pulumi:"commit" wire:"status.commit,volatile"`                             // The commit that Fleet has fetched.
	ReadyClusters        int    `pulumi:"readyClusters" wire:"status.readyClusters,volatile"`               // The number of clusters on which it is ready.
	DesiredReadyClusters int    `pulumi:"desiredReadyClusters" wire:"status.desiredReadyClusters,volatile"` // The number of clusters that it targets.
	Failure              string `pulumi:"failure" wire:"status.failure,volatile"`                           // Why Fleet cannot use the repository, if it cannot.
}

// FleetGitRepo has Fleet deploy the manifests and charts of a Git repository to clusters, and keep them in step.
var FleetGitRepo = engine.Resource[GitRepoArgs, GitRepoState]{
	Name:     "FleetGitRepo",
	ID:       inWorkspaceID,
	API:      func(_ string, repo GitRepoState) engine.API { return repo.api("GitRepo") },
	Lookup:   inWorkspaceLookup(),
	Validate: validateGitRepo,
	FromWire: func(_ *engine.View[GitRepoArgs, GitRepoState], repo rancher.Object) {
		repo.Set(failureOf(repo), "status", "failure")
	},
	Finish: func(ctx context.Context, op *engine.Op[GitRepoArgs, GitRepoState]) error {
		if op.Args.WaitFor == "created" {
			return nil
		}
		old := op.OldArgs
		return Await(ctx, op, Goal{
			OnlyFetched: op.Args.WaitFor == "fetched", TargetsProperty: "targets",
			OldSpec: rancher.Object{"repo": old.Repo, "branch": old.Branch, "revision": old.Revision},
		})
	},
}

func validateGitRepo(_ context.Context, check *engine.Check[GitRepoArgs]) {
	repo := check.Args
	if check.Known("repo") && strings.TrimSpace(repo.Repo) == "" {
		check.Fail("repo", "must not be empty; give the repository's address")
	}
	if repo.HelmSecretName+repo.HelmSecretNameForPaths != "" && check.Known("helmRepoUrlRegex") && repo.HelmRepoURLRegex == "" {
		check.Warn("helmRepoUrlRegex", "is not set, so Fleet sends the Helm login to no repository; before 0.13.11, 0.14.6 and 0.15.2 it went to all")
	}
	validateTargets(check, repo.Targets)
}

func validateTargets[A any](check *engine.Check[A], targets []Target) {
	for i, target := range targets {
		if path := fmt.Sprintf("targets[%d]", i); check.Known(path) && !target.hasRules() {
			check.Warn(path, "has no rule, so it matches no cluster; for all of them, set clusterSelector: {}")
		}
		validateSelector(check, fmt.Sprintf("targets[%d].clusterSelector", i), target.ClusterSelector)
		validateSelector(check, fmt.Sprintf("targets[%d].clusterGroupSelector", i), target.ClusterGroupSelector)
	}
}
