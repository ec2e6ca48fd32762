package cases

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"

	"github.com/stretchr/testify/require"
)

// The sandbox downloads nothing. A real Rancher on the same host reads the chart demo from this process.

const chartIndex = `{"apiVersion": "v1", "entries": {"demo": [
	{"apiVersion": "v2", "name": "demo", "version": "2.0.0", "urls": ["demo-2.0.0.tgz"]},
	{"apiVersion": "v2", "name": "demo", "version": "1.1.0", "urls": ["demo-1.1.0.tgz"]},
	{"apiVersion": "v2", "name": "demo", "version": "1.0.0", "urls": ["demo-1.0.0.tgz"]}
]}}`

const (
	chartMetadata = `{"apiVersion": "v2", "name": "demo", "version": "2.0.0"}`
	ociManifest   = "application/vnd.oci.image.manifest.v1+json"
)

// ChartRepository returns the address of an HTTP repository with the chart demo.
func ChartRepository(s *Stack) string {
	if s.Sandbox != nil {
		return "https://charts.example.com"
	}
	return serveFiles(s, map[string]string{"/index.yaml": chartIndex, "/demo-2.0.0.tgz": chartArchive(s)})
}

// ChartRegistry returns the address of an OCI repository with the chart demo. It speaks plain HTTP.
func ChartRegistry(s *Stack) string {
	if s.Sandbox != nil {
		return "oci://registry.example.com/charts/demo"
	}
	const root = "/v2/charts/demo/"
	files := map[string]string{"/v2/": "{}", root + "tags/list": `{"name": "charts/demo", "tags": ["2.0.0"]}`}
	blob := func(mediaType, content string) string {
		files[root+"blobs/"+digest(content)] = content
		return fmt.Sprintf(`{"mediaType": %q, "digest": %q, "size": %d}`, mediaType, digest(content), len(content))
	}
	manifest := fmt.Sprintf(`{"schemaVersion": 2, "mediaType": %q, "config": %s, "layers": [%s]}`, ociManifest,
		blob("application/vnd.cncf.helm.config.v1+json", chartMetadata), blob("application/vnd.cncf.helm.chart.content.v1.tar+gzip", chartArchive(s)))
	files[root+"manifests/2.0.0"], files[root+"manifests/"+digest(manifest)] = manifest, manifest
	return strings.Replace(serveFiles(s, files), "http://", "oci://", 1) + "/charts/demo"
}

func digest(content string) string { return fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(content))) }

func chartArchive(s *Stack) string {
	var archive bytes.Buffer
	zipped := gzip.NewWriter(&archive)
	files := tar.NewWriter(zipped)
	require.NoError(s.T, files.WriteHeader(&tar.Header{Name: "demo/Chart.yaml", Mode: 0o644, Size: int64(len(chartMetadata))}))
	_, err := files.Write([]byte(chartMetadata))
	require.NoError(s.T, err)
	require.NoError(s.T, files.Close())
	require.NoError(s.T, zipped.Close())
	return archive.String()
}

func serveFiles(s *Stack, files map[string]string) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		content, found := files[r.URL.Path]
		if !found {
			http.NotFound(w, r)
			return
		}
		if strings.Contains(r.URL.Path, "/manifests/") {
			w.Header().Set("Content-Type", ociManifest)
			w.Header().Set("Docker-Content-Digest", digest(content))
		}
		w.Header().Set("Content-Length", strconv.Itoa(len(content)))
		_, _ = w.Write([]byte(content))
	}))
	s.T.Cleanup(server.Close)
	return server.URL
}
