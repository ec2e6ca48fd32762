package apps

import (
	"cmp"
	"crypto/x509"
	"fmt"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/helmcli"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// playedCharts are what every repository serves, where Helm is played.
var playedCharts = func() (all helmcli.Charts) {
	add := func(name string, annotations object, versions ...string) {
		for _, version := range versions {
			metadata := object{"apiVersion": "v2", "appVersion": "1.0", "name": name, "version": version}
			if annotations != nil {
				metadata["annotations"] = annotations
			}
			all = append(all, helmcli.Chart{Name: name, Version: version, Metadata: metadata, Values: object{"replicas": 1}})
		}
	}
	// Rancher's own charts fix their place by annotations, which rancher/dashboard's charts/install.vue reads.
	fixed := func(name, namespace string) object {
		return object{"catalog.cattle.io/certified": "rancher", "catalog.cattle.io/release-name": name, "catalog.cattle.io/namespace": namespace}
	}
	const autoInstall = "catalog.cattle.io/auto-install"
	ranchers := []string{"108.0.1", "108.0.0", "107.1.0"}
	add("demo", nil, "2.0.0", "1.1.0", "1.0.0")
	add("operator", object{autoInstall: "operator-crd=match"}, "1.1.0", "1.0.0")
	add("operator-crd", nil, "1.1.0", "1.0.0")
	add("suite", object{autoInstall: "operator-crd=1.1.0, suite-crd=match"}, "1.0.0")
	add("suite-crd", object{"catalog.cattle.io/release-name": "suite-types"}, "1.0.0")
	add("rancher-alerting-drivers", object{"catalog.cattle.io/release-name": "rancher-alerting-drivers"}, ranchers...)
	for _, chart := range [][2]string{
		{"rancher-backup", "cattle-resources-system"}, {"rancher-logging", "cattle-logging-system"}, {"rancher-monitoring", "cattle-monitoring-system"},
	} {
		name, namespace := chart[0], chart[1]
		add(name, tree.MergePatch(fixed(name, namespace), object{autoInstall: name + "-crd=match"}), ranchers...)
		add(name+"-crd", fixed(name+"-crd", namespace), ranchers...)
	}
	return all
}()

func chartsOf(s *core.Server, cluster string) helmcli.Charts {
	if s.Real(cluster) != nil {
		return realHelm(s).Charts
	}
	return playedCharts
}

func chartIndex(charts helmcli.Charts) object {
	entries := map[string][]object{}
	for _, chart := range charts {
		entries[chart.Name] = append(entries[chart.Name], chart.Metadata)
	}
	return object{"apiVersion": "v1", "entries": entries}
}

func repoController() core.Controller {
	c := core.Reporter(download)
	c.Action, c.Admit = repoAction, core.Constraints{"spec.caBundle": core.Bytes}.Admit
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
		return core.OK(chartIndex(chartsOf(c.Server, r.Cluster)))
	case "info":
		chart, err := chartsOf(c.Server, r.Cluster).Find(c.Query.Get("chartName"), c.Query.Get("version"))
		if err != nil {
			return core.Answer{}, core.Refuse(500, "ServerError", "%v", err)
		}
		return core.OK(object{"chart": chart.Metadata, "values": chart.Values})
	case "install", "upgrade":
		return installCharts(c, r, name)
	}
	return core.Answer{}, core.InvalidAction(name)
}
