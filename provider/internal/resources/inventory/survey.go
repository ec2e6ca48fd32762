package inventory

import (
	"context"
	"fmt"
	"net/http"
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/protocol"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/projects"
)

// machineConfig is the one resource in an import file that has no listing.
const machineConfig = "MachineConfigV2"

// place is the server, or a workspace, cluster, project or namespace on it.
type place struct {
	level level
	name  string
	// cluster is the name of the cluster that it is, or is in.
	cluster string
	// address holds the inputs that say where it is.
	address map[string]string
	// holds narrows the place to one kind, if it is set.
	holds string
}

// item is an object that people made.
type item struct {
	engine.Found
	kind, place string
}

// listing is the objects of one kind in one place.
type listing struct {
	place place
	kind  *kind
	found []engine.Found
	// skipped says why they could not be listed.
	skipped error
}

// survey walks from the server down to its namespaces.
type survey struct {
	// cluster is the one cluster to cover, or empty for all.
	cluster string
	lists   *lists
	items   []item
	skipped []string
	// offline names the clusters that have been reported so.
	offline []string
}

func (s *survey) walk(ctx context.Context, places []place) error {
	var listings []*listing
	var fetches []func(context.Context) error
	for _, at := range places {
		for _, kind := range kinds {
			if kind.level == at.level && (at.holds == "" || at.holds == kind.Of.Named()) {
				l := &listing{place: at, kind: kind}
				listings = append(listings, l)
				fetches = append(fetches, func(ctx context.Context) error { return l.fetch(s.lists.at(ctx, at)) })
			}
		}
	}
	if err := engine.Together(ctx, fetches...); err != nil || len(listings) == 0 {
		return err
	}
	var below []place
	for _, l := range listings {
		if l.skipped != nil {
			s.skip(ctx, l)
		}
		for _, found := range slices.DeleteFunc(l.found, func(f engine.Found) bool { return !s.covers(l, f) }) {
			s.add(l, found)
			below = append(below, placesIn(l, found)...)
		}
	}
	return s.walk(ctx, below)
}

// skip says what is left out, and does so once for all that an offline cluster holds.
func (s *survey) skip(ctx context.Context, l *listing) {
	what := l.String()
	if rancher.IsClusterUnavailable(l.skipped) {
		if slices.Contains(s.offline, l.place.cluster) {
			return
		}
		s.offline = append(s.offline, l.place.cluster)
		what = "Kubernetes objects in " + l.place.cluster
	}
	why := what + ": " + l.skipped.Error()
	s.skipped = append(s.skipped, why)
	protocol.LogOf(ctx).Warning("Left out: " + why)
}

func (l *listing) String() string { return l.kind.Of.Named() + " in " + l.place.name }

func (l *listing) fetch(ctx context.Context) (err error) {
	query := property.Map{}
	for _, field := range l.kind.Query().Fields {
		if value, given := l.place.address[field.Name]; given {
			query = query.Set(field.Name, property.New(value))
		}
	}
	if l.found, err = l.kind.List(ctx, query); err == nil {
		return nil
	}
	switch {
	case rancher.IsForbidden(err) || rancher.IsClusterUnavailable(err):
		l.skipped = err
	case rancher.StatusOf(err) != http.StatusNotFound: // an older Rancher, or one with a feature off, lacks the type
		return fmt.Errorf("%s: %w", l, err)
	}
	return nil
}

// covers keeps a survey of one cluster to that cluster, whose ClusterV2 is found in a workspace.
func (s *survey) covers(l *listing, found engine.Found) bool {
	switch {
	case s.cluster == "" || l.place.level > inWorkspace:
		return true
	case l.kind.Of.Named() == "ClusterV2":
		return found.Live.String("status", "clusterName") == s.cluster
	}
	return l.kind.Of.Named() == "Cluster" && found.ID == s.cluster
}

func (s *survey) add(l *listing, found engine.Found) {
	if l.kind.builtIn(found.Live) {
		return
	}
	s.items = append(s.items, item{found, l.kind.Of.Named(), l.place.name})
	// Machine configs are of as many kinds as there are drivers, so they are found through their pools.
	for _, pool := range found.Live.List("spec", "rkeConfig", "machinePools") {
		ref := pool.Map("machineConfigRef")
		id := found.Live.String("metadata", "namespace") + "/" + ref.String("kind") + "/" + ref.String("name")
		if ref != nil && !slices.ContainsFunc(s.items, func(other item) bool { return other.ImportID == id }) {
			config := engine.Found{ID: found.Name() + "-" + pool.String("name"), ImportID: id}
			s.items = append(s.items, item{config, machineConfig, l.place.name})
		}
	}
}

// placesIn says where to look next, inside an object.
func placesIn(l *listing, found engine.Found) []place {
	name := found.Name()
	switch l.kind.Of.Named() {
	case "FleetWorkspace":
		return []place{workspace(name)}
	case "Cluster":
		return []place{
			{level: inCluster, name: name, cluster: name, address: map[string]string{"clusterId": found.ID}},
			// A cluster's ID stands for the namespaces that are in no project.
			{level: inProject, name: name, cluster: name, address: map[string]string{"projectId": found.ID}, holds: "Namespace"},
		}
	case "Project":
		return []place{{level: inProject, name: name, cluster: l.place.cluster, address: map[string]string{"projectId": found.ID}}}
	case "Namespace":
		if cluster := projects.ClusterOf(l.place.address["projectId"]); name == "default" || !isSystemNamespace(found.Live) {
			address := map[string]string{"clusterId": cluster, "namespace": name}
			return []place{{level: inNamespace, name: name, cluster: l.place.cluster, address: address}}
		}
	}
	return nil
}

func workspace(name string) place {
	return place{level: inWorkspace, name: name, address: map[string]string{"workspace": name, "fleetNamespace": name}}
}
