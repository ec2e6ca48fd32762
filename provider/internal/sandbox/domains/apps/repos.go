package apps

import (
	"cmp"
	"crypto/x509"
	"fmt"
	"net/http"
	"strings"

	"github.com/Masterminds/semver/v3"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// chart is an entry of the index that every repository serves.
type chart struct {
	name     string
	versions []string // Newest first.
	hasCRDs  bool     // The chart <name>-crd must be installed first.
}

var (
	rancherVersions = []string{"108.0.1", "108.0.0", "107.1.0"}
	charts          = []chart{
		{"demo", []string{"2.0.0", "1.1.0", "1.0.0"}, false},
		{"operator", []string{"1.1.0", "1.0.0"}, true},
		{"operator-crd", []string{"1.1.0", "1.0.0"}, false},
		{"rancher-backup", rancherVersions, true},
		{"rancher-backup-crd", rancherVersions, false},
		{"rancher-logging", rancherVersions, true},
		{"rancher-logging-crd", rancherVersions, false},
		{"rancher-monitoring", rancherVersions, true},
		{"rancher-monitoring-crd", rancherVersions, false},
		{"rancher-alerting-drivers", rancherVersions, false},
	}
)

func (ch chart) metadata(version string) object {
	m := object{"apiVersion": "v2", "appVersion": "1.0", "name": ch.name, "version": version}
	if ch.hasCRDs {
		m["annotations"] = object{"catalog.cattle.io/auto-install": ch.name + "-crd=match"}
	}
	return m
}

// chartInfo is the answer to ?link=info. The version may be a range, and an empty one means the newest.
func chartInfo(name, version string) (object, error) {
	wanted, err := semver.NewConstraint(cmp.Or(version, "*"))
	for _, ch := range charts {
		for _, offered := range ch.versions {
			if err == nil && ch.name == name && wanted.Check(semver.MustParse(offered)) {
				return object{"chart": ch.metadata(offered), "values": object{"replicas": 1}}, nil
			}
		}
	}
	return nil, core.Refuse(500, "ServerError", "no chart version found for %s-%s", name, version)
}

func chartIndex() object {
	entries := object{}
	for _, ch := range charts {
		var versions []object
		for _, version := range ch.versions {
			versions = append(versions, ch.metadata(version))
		}
		entries[ch.name] = versions
	}
	return object{"apiVersion": "v1", "entries": entries}
}

func repoController() core.Controller {
	c := core.Reporter(download)
	c.Action = repoAction
	return c
}

// download reports a repository as indexed, unless its address is unreachable or its authority is not DER.
func download(s *core.Server, o, status object) {
	url, signal := cmp.Or(tree.Str(o, "spec.url"), tree.Str(o, "spec.gitRepo")), "Downloaded"
	if strings.HasPrefix(url, "oci://") {
		signal = "OCIDownloaded"
	}
	if tree.Get(o, "spec.enabled") == false {
		return
	}
	if core.Unreachable(url) {
		s.SetCondition(o, signal, "False", fmt.Sprintf("Get %q: dial tcp: no such host", url+"/index.yaml"))
		return
	}
	if _, err := x509.ParseCertificate([]byte(tree.Decode(tree.Get(o, "spec.caBundle")))); err != nil && tree.Str(o, "spec.caBundle") != "" {
		s.SetCondition(o, signal, "False", err.Error())
		return
	}
	status["url"], status["downloadTime"] = url, s.Timestamp()
	status["indexConfigMapName"], status["indexConfigMapNamespace"] = tree.NameOf(o)+"-0-"+tree.Str(o, "metadata.uid"), "cattle-system"
	tree.Set(status, "branch", tree.Get(o, "spec.gitBranch"))
	s.Satisfy(o, signal)
}

// AddBuiltinRepos stores the repository that a cluster starts with.
func AddBuiltinRepos(s *core.Server, cluster string) {
	r := clusterRepos.Named("rancher-charts").In(cluster)
	o := s.Stamp(r, object{
		"spec":   object{"gitRepo": "https://git.rancher.io/charts", "gitBranch": "release-v2.15"},
		"status": object{"observedGeneration": 1},
	})
	download(s, o, tree.Child(o, "status"))
	s.Save(r, o)
}

// repoAction serves a repository's index and charts, and installs from it.
func repoAction(c *core.Call, r kinds.Ref, o object, name string) (core.Answer, error) {
	if tree.Get(o, "status.indexConfigMapName") == nil {
		return core.Answer{}, core.Refuse(404, "NotFound", `configmaps "" not found`)
	}
	switch name {
	case "index":
		return core.OK(chartIndex())
	case "info":
		info, err := chartInfo(c.Query.Get("chartName"), c.Query.Get("version"))
		return core.Answer{Status: http.StatusOK, Body: info}, err
	case "install", "upgrade":
		return installCharts(c, r, name)
	}
	return core.Answer{}, core.InvalidAction(name)
}
