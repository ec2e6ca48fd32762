package manifests

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

const (
	defaultNamespace = "default"
	// kindWait is how long a kind may take to be served, once its definition or its chart is there.
	kindWait = 15 * time.Second
)

var apiVersionForm = regexp.MustCompile(`^([a-z0-9.-]+/)?v\d\w*$`)

// getter is Client.Get or Client.CachedGet.
type getter func(context.Context, string) (rancher.Object, error)

// unservedError is a kind that its cluster does not know.
type unservedError struct{ shape.Problem }

func isUnserved(err error) bool { return errors.As(err, new(unservedError)) }

// isNoPage reports a 404 of the cluster's own, as against one for a cluster that Rancher does not know.
func isNoPage(err error) bool {
	return rancher.StatusOf(err) == http.StatusNotFound && !rancher.IsClusterUnavailable(err)
}

// discover returns what the cluster says of the object's kind.
func discover(ctx context.Context, get getter, object ManifestArgs) (rancher.Object, error) {
	path := rancher.Path("/k8s/clusters/%s/api/%s", object.ClusterID, object.APIVersion)
	if group, version, grouped := strings.Cut(object.APIVersion, "/"); grouped {
		path = rancher.Path("/k8s/clusters/%s/apis/%s/%s", object.ClusterID, group, version)
	}
	list, err := get(ctx, path)
	if isNoPage(err) {
		return nil, unservedError{shape.Problem{Path: "apiVersion", Reason: fmt.Sprintf("the cluster does not serve %s", object.APIVersion)}}
	} else if err != nil {
		return nil, err
	}
	var kinds []string
	for _, served := range list.List("resources") {
		if strings.Contains(served.String("name"), "/") {
			continue // a subresource
		}
		if served.String("kind") == object.Kind {
			return served, nil
		}
		kinds = append(kinds, served.String("kind"))
	}
	return nil, unservedError{shape.Problem{
		Path: "kind", Reason: fmt.Sprintf("%s has no kind %q%s", object.APIVersion, object.Kind, shape.DidYouMean(object.Kind, kinds)),
	}}
}

func checkScope(served rancher.Object, object ManifestArgs) error {
	if !served.Bool("namespaced") && object.Namespace != "" {
		return shape.Problem{Path: "namespace", Reason: fmt.Sprintf("cannot be set, since a %s is in no namespace", object.Kind)}
	}
	return nil
}

// validateKind only warns of a kind that is not served, since the same run may define it. It returns what
// the cluster says of the kind, if it was asked.
func validateKind[A any](ctx context.Context, check *engine.Check[A], object ManifestArgs) (served rancher.Object) {
	if check.Known("apiVersion") && !apiVersionForm.MatchString(object.APIVersion) {
		check.Fail("apiVersion", "%q is not an API version such as v1 or apps/v1", object.APIVersion)
		return nil
	}
	client, ask := check.Server("clusterId", "apiVersion", "kind", "namespace")
	if !ask {
		return nil
	}
	served, err := discover(ctx, client.CachedGet, object)
	if unserved, is := errors.AsType[unservedError](err); is {
		check.Note(unserved.Path, "%s", unserved.Reason)
	}
	if problem, is := errors.AsType[shape.Problem](checkScope(served, object)); is && err == nil {
		check.Fail(problem.Path, "%s", problem.Reason)
	}
	return served
}

// rediscover is discover that asks again for a kind which an earlier answer lacks.
func rediscover(ctx context.Context, client rancher.Reader, object ManifestArgs) (rancher.Object, error) {
	if served, err := discover(ctx, client.CachedGet, object); err == nil {
		return served, nil
	}
	return discover(ctx, client.Get, object)
}

// locate settles the object's plural and namespace.
func locate(ctx context.Context, v *manifestView) error {
	served, err := rediscover(ctx, v.Client, v.State.ManifestArgs)
	if err != nil {
		return err
	}
	if v.State.Plural = served.String("name"); served.Bool("namespaced") {
		v.State.Namespace = cmp.Or(v.State.Namespace, defaultNamespace)
	}
	return checkScope(served, v.State.ManifestArgs)
}

func kindIsServed(ctx context.Context, op *manifestOp) (await.Status, error) {
	return await.Success(func(ctx context.Context) error { return locate(ctx, op.View) }, isUnserved)(ctx)
}

func readManifest(ctx context.Context, v *manifestView) error {
	if v.State.Plural == "" {
		if err := locate(ctx, v); err != nil {
			return err
		}
	}
	return orKindGone(ctx, v, v.Fetch(ctx))
}

func orKindGone[A, S any](ctx context.Context, v *engine.View[A, S], err error) error {
	at, _ := v.API().(engine.Kube)
	return OrKindGone(ctx, v.Client, at, err)
}

// OrKindGone tells a kind whose definition was deleted, with all its objects, from a version that is no longer served.
func OrKindGone(ctx context.Context, client rancher.Reader, at engine.Kube, err error) error {
	object := ManifestArgs{ClusterID: at.Cluster, APIVersion: at.APIVersion, Kind: at.Kind}
	if !isNoPage(err) || rancher.IsNotFound(err) || object.group() == "" {
		return err
	}
	// The list of groups is a positive answer, which a 404 from something in front of Rancher is not.
	groups, listErr := client.Get(ctx, rancher.Path("/k8s/clusters/%s/apis/", object.ClusterID)) // the slash saves a redirect to the wrong place
	if listErr != nil || len(groups.List("groups")) == 0 {
		return err
	}
	for _, group := range groups.List("groups") {
		if group.String("name") != object.group() {
			continue
		}
		for _, version := range group.List("versions") {
			object.APIVersion = version.String("groupVersion")
			if _, findErr := discover(ctx, client.Get, object); findErr == nil {
				return fmt.Errorf("%w; the cluster serves %s as %s", err, object.Kind, object.APIVersion)
			} else if !isUnserved(findErr) {
				return err
			}
		}
	}
	return fmt.Errorf("the kind %s: %w", object.Kind, engine.ErrGone)
}
