package inventory

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// ImportFileArgs says what an import file covers.
type ImportFileArgs struct {
	// ClusterID limits the file to one cluster and what is in it, such as `local` or `c-m-abcdefgh`.
	// Without it the file covers the whole server.
	ClusterID string `pulumi:"clusterId,optional"`
	// Exclude names resources to leave out, such as `SecretV2`.
	Exclude []string `pulumi:"exclude,optional"`
}

// ImportFile is a file for `pulumi import --file`.
type ImportFile struct {
	// JSON is the file's text.
	JSON string `pulumi:"json"`
	// Count is how many resources the file names.
	Count int `pulumi:"count"`
	// Skipped says what could not be listed, as in a cluster that is offline, and why.
	Skipped []string `pulumi:"skipped"`
}

// GetImportFile writes a file for `pulumi import --file` with the objects that people made on a server or in
// one cluster. It leaves out what Rancher ships with, and what a controller, a chart or Fleet looks after.
var GetImportFile = engine.Function[ImportFileArgs, ImportFile]{
	Name: "getImportFile",
	Call: func(ctx context.Context, client *rancher.Client, args ImportFileArgs) (ImportFile, error) {
		if err := checkExcluded(args.Exclude); err != nil {
			return ImportFile{}, err
		}
		start, err := startingPlaces(ctx, client, args.ClusterID)
		if err != nil {
			return ImportFile{}, err
		}
		s := survey{cluster: args.ClusterID, lists: &lists{client: client}, skipped: []string{}}
		if err := s.walk(ctx, start); err != nil {
			return ImportFile{}, err
		}
		items := slices.DeleteFunc(s.items, func(i item) bool { return slices.Contains(args.Exclude, i.kind) })
		text, err := render(items, newNamer(ctx, s.lists))
		return ImportFile{JSON: text, Count: len(items), Skipped: s.skipped}, err
	},
}

func checkExcluded(excluded []string) error {
	known := []string{machineConfig}
	for _, kind := range kinds {
		known = append(known, kind.Of.Named())
	}
	for _, name := range excluded {
		if !slices.Contains(known, name) {
			return fmt.Errorf("exclude: an import file holds no %q%s", name, shape.DidYouMean(name, known))
		}
	}
	return nil
}

func startingPlaces(ctx context.Context, client *rancher.Client, clusterID string) ([]place, error) {
	server := place{level: onServer, name: "Rancher"}
	if clusterID == "" {
		return []place{server}, nil
	}
	cluster, err := client.Get(ctx, rancher.ClusterPath(clusterID))
	if err != nil {
		return nil, fmt.Errorf("clusterId: %w", err)
	}
	server.holds = "Cluster"
	if !mirrorsClusterV2(cluster) {
		return []place{server}, nil
	}
	home := workspace(cluster.String("fleetWorkspaceName"))
	home.holds = "ClusterV2"
	return []place{server, home}, nil
}

func render(items []item, names *namer) (string, error) {
	type entry struct {
		Type string `json:"type"`
		Name string `json:"name"`
		ID   string `json:"id"`
	}
	entries := []entry{}
	for _, item := range items {
		entries = append(entries, entry{string(engine.Token(item.kind)), names.name(item), item.ImportID})
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(map[string]any{"resources": entries})
	return text.String(), err
}
