package apps

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// CatalogArgs declares a chart repository.
type CatalogArgs struct {
	// ClusterID is the cluster whose apps may use the repository.
	ClusterID string `pulumi:"clusterId" provider:"replaceOnChanges" wire:"-"`
	// Name is what an app gives as its `repoName`.
	Name            string `pulumi:"name,optional" provider:"replaceOnChanges" wire:"metadata.name,autoname,dnssubdomain"`
	CatalogSpec     `wire:"spec"`
	engine.Metadata `wire:"metadata"`
}

// CatalogSpec says where a repository is, and how Rancher reads it.
type CatalogSpec struct {
	// URL is the address of an HTTP repository, or of an OCI one (`oci://`). Give this or `gitRepo`.
	URL string `pulumi:"url,optional"`
	// GitRepo is the address of a Git repository that holds charts.
	GitRepo string `pulumi:"gitRepo,optional"`
	// GitBranch is the branch of `gitRepo`. A new repository reads `master` without it.
	GitBranch string `pulumi:"gitBranch,optional" wire:",computed"`
	// Enabled lets Rancher download the repository's index.
	Enabled bool `pulumi:"enabled,optional" default:"true"`
	// RefreshInterval is the number of seconds between downloads of the index. Unset, it is an hour, or a day for OCI.
	RefreshInterval int `pulumi:"refreshInterval,optional" wire:",computed"`
	// CABundle is the authority that signed the repository's certificate: one certificate as PEM, or as DER or PEM
	// encoded in base64.
	CABundle string `pulumi:"caBundle,optional" wire:",der"`
	// Insecure accepts the repository's certificate unverified.
	Insecure bool `pulumi:"insecure,optional" wire:"insecureSkipTLSVerify" default:"false"`
	// InsecurePlainHTTP reaches an OCI registry without TLS.
	InsecurePlainHTTP bool `pulumi:"insecurePlainHttp,optional" default:"false"`
	// OCITagFilter keeps the tags of an OCI registry that meet a semver constraint, such as `>= 1.2`.
	OCITagFilter string `pulumi:"ociTagFilter,optional" wire:"OCIOptions.tagFilter" since:"2.14"`
	// OCIDownloadAllTags has Rancher download every such tag, and not only the latest.
	OCIDownloadAllTags bool `pulumi:"ociDownloadAllTags,optional" wire:"OCIOptions.downloadAllTags" since:"2.14"`
	// SecretName is the secret with the login to the repository.
	SecretName string `pulumi:"secretName,optional" wire:"clientSecret.name"`
	// SecretNamespace is the namespace of `secretName`.
	SecretNamespace string `pulumi:"secretNamespace,optional" wire:"clientSecret.namespace"`
	// ServiceAccount is the account that installs the repository's charts, in place of the user who asks.
	ServiceAccount string `pulumi:"serviceAccount,optional"`
	// ServiceAccountNamespace is the namespace of `serviceAccount`.
	ServiceAccountNamespace string `pulumi:"serviceAccountNamespace,optional"`
	// ExponentialBackoffMinWait is the number of seconds before a failed download is first tried again.
	ExponentialBackoffMinWait int `pulumi:"exponentialBackoffMinWait,optional" wire:"exponentialBackOffValues.minWait,computed"`
	// ExponentialBackoffMaxWait is the greatest number of seconds between tries of a failed download.
	ExponentialBackoffMaxWait int `pulumi:"exponentialBackoffMaxWait,optional" wire:"exponentialBackOffValues.maxWait,computed"`
	// ExponentialBackoffMaxRetries is how often a failed download is tried again.
	ExponentialBackoffMaxRetries int `pulumi:"exponentialBackoffMaxRetries,optional" wire:"exponentialBackOffValues.maxRetries,computed"`
}

// CatalogState is a chart repository as its cluster holds it.
type CatalogState struct {
	CatalogArgs
	engine.Versioned
}

type catalogView = engine.View[CatalogArgs, CatalogState]

// CatalogV2 is a repository of Helm charts, served over HTTP, Git or OCI. It is ready once Rancher has
// downloaded its index.
var CatalogV2 = engine.Resource[CatalogArgs, CatalogState]{
	Name: "CatalogV2",
	ID:   "{clusterId}.{name}",
	API: func(_ string, repo CatalogState) engine.API {
		return catalogAPI(repo.ClusterID, "ClusterRepo", "", repo.Name)
	},
	Lookup: &engine.Lookup{
		By:       []string{"clusterId", "name"},
		Optional: []string{"exponentialBackoffMaxRetries", "exponentialBackoffMaxWait", "exponentialBackoffMinWait", "insecurePlainHttp"},
	},
	Needs:    []engine.Need[CatalogArgs, CatalogState]{catalogTypes[CatalogArgs](func(repo CatalogState) string { return repo.ClusterID })},
	Validate: validateCatalog,
	FromWire: func(_ *catalogView, repo rancher.Object) {
		if repo.Get("spec", "enabled") == nil {
			repo.Set(true, "spec", "enabled")
		}
	},
	ToWire: writeCatalog,
	Finish: engine.Until(isDownloaded),
}

func validateCatalog(_ context.Context, check *engine.Check[CatalogArgs]) {
	switch repo := check.Args; {
	case repo.URL != "" && repo.GitRepo != "":
		check.Fail("gitRepo", "cannot be set together with url")
	case repo.URL == "" && repo.GitRepo == "" && check.Known("url", "gitRepo"):
		check.Fail("url", "exactly one of url, gitRepo is required")
	}
	if len(check.Changes()) > 0 {
		changingRepos.Store(repoKey{check.Session, check.Args.ClusterID, check.Args.Name}, true)
	}
}

func writeCatalog(v *catalogView, repo rancher.Object) error {
	spec := repo.Map("spec")
	branchIsOurs := v.Live.String("spec", "gitRepo") == "" || v.OldArgs.GitBranch != ""
	if spec.String("gitRepo") != "" && v.Input("gitBranch").IsNull() && branchIsOurs {
		spec.Set("master", "gitBranch")
	}
	if len(spec.Map("clientSecret")) == 0 {
		spec.Delete("clientSecret") // Rancher would look for a secret without a name
	}
	// Left alone, Rancher tries a failed download again only after minutes.
	if download(v.Live).String("status") == "False" {
		spec.Set(v.Client.Now().UTC().Format(time.RFC3339Nano), "forceUpdate")
	}
	return nil
}

// download is the condition that tells how the last download went.
func download(repo rancher.Object) rancher.Object {
	if strings.HasPrefix(repo.String("spec", "url"), "oci://") {
		return repo.Condition("OCIDownloaded")
	}
	return repo.Condition("Downloaded")
}

// soonRetried is how near Rancher's next try must be for a failed download to be waited out.
const soonRetried = 30 * time.Second

func isDownloaded(_ context.Context, v *catalogView) (await.Status, error) {
	repo, condition := v.Live, download(v.Live)
	switch current := repo.IsReconciled(); {
	case !v.State.Enabled || current && condition.String("status") == "True":
		return await.Done, nil
	case !current || condition.String("status") != "False":
		return await.Pending("waiting for Rancher to download the index"), nil
	}
	if next, err := time.Parse(time.RFC3339, repo.String("status", "nextRetryAt")); err == nil && next.Sub(v.Client.Now()) < soonRetried {
		return await.Pending("%s", condition.String("message")), nil
	}
	return await.Status{}, fmt.Errorf("the repository's index cannot be downloaded: %s", condition.String("message"))
}
