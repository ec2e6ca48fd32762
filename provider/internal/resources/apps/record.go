package apps

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"net/url"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// maxReleaseBytes bounds a record that Kubernetes holds to 1 MiB while it is compressed.
const maxReleaseBytes = 64 << 20

// recordAPI locates the secret in which Helm records one revision of a release in the app's namespace.
func recordAPI(app AppState, release string, revision int64) engine.Kube {
	return engine.Kube{
		Cluster: app.ClusterID, APIVersion: "v1", Kind: "Secret", Namespace: app.Namespace,
		Name: fmt.Sprintf("sh.helm.release.v1.%s.v%d", release, revision),
	}
}

func revisionOf(record rancher.Object) int64 {
	revision, _ := strconv.ParseInt(record.String("metadata", "labels", "version"), 10, 64)
	return revision
}

func isPending(status string) bool { return strings.HasPrefix(status, "pending") }

// newestRecord is nil if Helm knows no such release.
func newestRecord(ctx context.Context, v *appView) (newest rancher.Object, _ error) {
	if len(validation.IsValidLabelValue(v.State.Name)) > 0 {
		return nil, nil // no release has such a name, and a selector could not hold it
	}
	selector := url.Values{"labelSelector": {"owner=helm,name=" + v.State.Name}}
	records, err := v.Client.List(ctx, rancher.Query(recordAPI(v.State, v.State.Name, 0).CollectionPath(), selector))
	for _, record := range records {
		if revisionOf(record) > revisionOf(newest) {
			newest = record
		}
	}
	return newest, err
}

// decodeRelease undoes Kubernetes' base64, and then Helm's base64 and gzip.
func decodeRelease(record rancher.Object) (_ rancher.Object, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("the secret %s does not hold a Helm release: %w", record.String("metadata", "name"), err)
		}
	}()
	inner, err := shape.FromBase64(record.String("data", "release"))
	if err != nil {
		return nil, err
	}
	compressed, err := shape.FromBase64(string(inner))
	if err != nil {
		return nil, err
	}
	reader, err := gzip.NewReader(bytes.NewReader(compressed))
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(io.LimitReader(reader, maxReleaseBytes))
	if err != nil {
		return nil, err
	}
	var release map[string]any
	err = json.Unmarshal(text, &release)
	return release, err
}
