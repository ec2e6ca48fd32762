package sandbox

import (
	"cmp"
	"crypto/x509"
	"fmt"
	"net/http"
	"strings"

	"github.com/Masterminds/semver/v3"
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
	return nil, refuse(500, "ServerError", "no chart version found for %s-%s", name, version)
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

func repoController() controller { return reporter((*Server).download) }

// download reports a repository as indexed, unless its address is unreachable or its authority is not DER.
func (s *Server) download(o, status object) {
	url, signal := cmp.Or(str(o, "spec.url"), str(o, "spec.gitRepo")), "Downloaded"
	if strings.HasPrefix(url, "oci://") {
		signal = "OCIDownloaded"
	}
	if get(o, "spec.enabled") == false {
		return
	}
	if unreachable(url) {
		s.setCondition(o, signal, "False", fmt.Sprintf("Get %q: dial tcp: no such host", url+"/index.yaml"))
		return
	}
	if _, err := x509.ParseCertificate([]byte(decode(get(o, "spec.caBundle")))); err != nil && str(o, "spec.caBundle") != "" {
		s.setCondition(o, signal, "False", err.Error())
		return
	}
	status["url"], status["downloadTime"] = url, s.timestamp()
	status["indexConfigMapName"], status["indexConfigMapNamespace"] = nameOf(o)+"-0-"+str(o, "metadata.uid"), "cattle-system"
	set(status, "branch", get(o, "spec.gitBranch"))
	s.satisfy(o, signal)
}

func (s *Server) addBuiltinRepos(cluster string) {
	r := clusterRepos.named("rancher-charts").in(cluster)
	o := s.stamp(r, object{
		"spec":   object{"gitRepo": "https://git.rancher.io/charts", "gitBranch": "release-v2.15"},
		"status": object{"observedGeneration": 1},
	})
	s.download(o, child(o, "status"))
	s.save(r, o)
}

// chartCall serves Steve's links and actions on repositories, apps and operations.
func (c *call) chartCall(r ref) (reply, error) {
	o, err := c.fetch("get", r)
	if err != nil {
		return reply{}, err
	}
	what := c.query.Get("link")
	if c.method == http.MethodPost {
		what = c.query.Get("action")
	}
	switch {
	case r.kind == clusterRepos && get(o, "status.indexConfigMapName") == nil:
		return reply{}, refuse(404, "NotFound", `configmaps "" not found`)
	case r.kind == clusterRepos && what == "index":
		return ok(chartIndex())
	case r.kind == clusterRepos && what == "info":
		info, err := chartInfo(c.query.Get("chartName"), c.query.Get("version"))
		return reply{status: http.StatusOK, body: info}, err
	case r.kind == clusterRepos && (what == "install" || what == "upgrade"):
		return c.installCharts(r, what)
	case r.kind == apps && what == "uninstall":
		return c.uninstall(r)
	case r.kind == operations && what == "logs":
		return ok(annotation(c.get(pods.at("cattle-system", r.name).in(r.cluster)), podLogKey))
	}
	return reply{}, refuse(422, "InvalidAction", "Invalid action: %s", what)
}
