package machines

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterref"
)

const (
	// removalLag is how long what needs a credential may take to show that it is being removed, by this run or by
	// Kubernetes' garbage collection.
	removalLag = time.Minute
	// mostNamed keeps a large pool from filling the message.
	mostNamed = 3
)

// A dependent is an object that needs a credential, although Rancher lets that be deleted.
type dependent struct {
	description string
	isLeaving   bool
}

func dependentOf(format string, object rancher.Object) dependent {
	return dependent{fmt.Sprintf(format, object.String("metadata", "name")), object.String("metadata", "deletionTimestamp") != ""}
}

// A search looks for one kind of dependent. All is false if the user may not see them all.
type search struct {
	subject string
	find    func(ctx context.Context, client rancher.Reader, id string) (found []dependent, all bool, err error)
}

// hostedConfigs says where each cloud's operator keeps the credential that it deletes a cluster with.
var hostedConfigs = map[string]struct{ group, kind, field string }{
	"amazonec2": {"eks", "EKSClusterConfig", "amazonCredentialSecret"},
	"azure":     {"aks", "AKSClusterConfig", "azureCredentialSecret"},
	"google":    {"gke", "GKEClusterConfig", "googleCredentialSecret"},
	"alibaba":   {"ali", "AliClusterConfig", "alibabaCredentialSecret"},
}

func searchesFor(args CloudCredentialArgs) (searches []search) {
	driver := args.driver()
	if needsDriver(driver) {
		// Without the credential Rancher makes no job to delete the instance (pkg/controllers/capr/machineprovision/args.go).
		kind := engine.Kube{APIVersion: "rke-machine.cattle.io/v1", Plural: strings.ToLower(driver) + "machines"}
		searches = append(searches, searchKind("machines", "the machine %s", kind, "spec", "common", "cloudCredentialSecretName"))
	}
	if config, isCloud := hostedConfigs[driver]; isCloud {
		kind := engine.Kube{APIVersion: config.group + ".cattle.io/v1", Kind: config.kind, Namespace: "cattle-global-data"}
		searches = append(searches,
			searchKind("hosted clusters", "the hosted cluster %s", kind, "spec", config.field), searchClusters(config.group+"Config", config.field))
	}
	if args.mayReachS3() {
		searches = append(searches, search{"the S3 snapshots of other users' clusters", findSnapshotStores})
	}
	return searches
}

func searchKind(subject, format string, kind engine.Kube, field ...string) search {
	return search{subject, func(ctx context.Context, client rancher.Reader, id string) (found []dependent, all bool, err error) {
		objects, err := client.List(ctx, kind.CollectionPath())
		if rancher.IsHidden(err) {
			// A kind is served only once its driver or operator has been in use.
			return nil, rancher.StatusOf(err) == http.StatusNotFound, nil
		}
		for _, object := range objects {
			if object.String(field...) == id {
				found = append(found, dependentOf(format, object))
			}
		}
		return found, true, err
	}}
}

// searchClusters finds the hosted clusters that have no config yet, or whose config the user may not read.
func searchClusters(field ...string) search {
	return search{"hosted clusters", func(ctx context.Context, client rancher.Reader, id string) (found []dependent, all bool, err error) {
		clusters, err := client.List(ctx, "/v3/clusters")
		for _, cluster := range clusters {
			if cluster.String(field...) == id {
				found = append(found, dependent{"the hosted cluster " + cluster.String("id"), cluster.String("removed") != ""})
			}
		}
		return found, true, err
	}}
}

func findSnapshotStores(ctx context.Context, client rancher.Reader, id string) (found []dependent, all bool, err error) {
	clusters, all, err := clusterref.ListProvisioned(ctx, client, "")
	for _, cluster := range clusters {
		if cluster.String("spec", "rkeConfig", "etcd", "s3", "cloudCredentialName") == id {
			found = append(found, dependentOf("the S3 snapshots of the cluster %s", cluster))
		}
	}
	return found, all, err
}

// deleteCredential waits for the dependents that are being removed, and refuses while any other remains.
func deleteCredential(ctx context.Context, op *credentialOp) error {
	var hidden []string
	giveUp := time.Now().Add(removalLag)
	err := op.Wait(ctx, func(ctx context.Context) (await.Status, error) {
		var dependents []dependent
		hidden = nil
		for _, s := range searchesFor(op.Args) {
			found, all, err := s.find(ctx, op.Client, op.ID)
			if err != nil {
				return await.Status{}, fmt.Errorf("cannot tell whether %s still need the credential: %w", s.subject, err)
			}
			if dependents = append(dependents, found...); !all {
				hidden = append(hidden, s.subject)
			}
		}
		if len(dependents) == 0 {
			return await.Done, nil
		}
		if err := op.Fetch(ctx); err != nil {
			return await.Status{}, err // one that is gone already has nothing to wait for
		}
		if slices.ContainsFunc(dependents, func(d dependent) bool { return d.isLeaving }) {
			giveUp = time.Now().Add(removalLag)
		} else if time.Now().After(giveUp) {
			return await.Status{}, fmt.Errorf("the credential is still needed by %s. Replace or remove what needs it first, "+
				"or set retainOnDelete to leave the credential in Rancher", describe(dependents))
		}
		return await.Pending("the credential is still needed by %s", describe(dependents)), nil
	})
	if err != nil {
		return err
	}
	// The first passes when Rancher has built its index, and the second when the cluster is gone.
	if err = op.Remove(ctx, rancher.Saying("Index with name"), rancher.Saying("currently referenced by")); err == nil && len(hidden) > 0 {
		op.Warn(ctx, "This user may not see whether "+strings.Join(hidden, " or ")+" still needed the credential. "+
			"Rancher cannot remove or reach any that did, so look for what is left in the cloud.")
	}
	return err
}

func describe(dependents []dependent) string {
	var names []string
	for _, d := range dependents {
		names = append(names, d.description)
	}
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	if more := len(names) - mostNamed; more > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:mostNamed], ", "), more)
	}
	return strings.Join(names, ", ")
}
