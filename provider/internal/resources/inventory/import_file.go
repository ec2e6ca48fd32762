package inventory

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/pulumi/pulumi/sdk/v3/go/property"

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
	// TerraformState is the text of a state file of the Terraform provider, as `terraform state pull` prints it.
	// The file then holds that state's resources, under their own names. It does not go with `clusterId`.
	TerraformState *string `pulumi:"terraformState,optional" provider:"secret" wire:",keepempty"`
}

// ImportFile is a file for `pulumi import --file`.
type ImportFile struct {
	// JSON is the file's text.
	JSON string `pulumi:"json"`
	// Parts holds the same resources as one or more files, to import in turn. Where Pulumi would make two resources
	// refer to each other, as it does two of one name, it writes no reference at all. These files keep such resources apart.
	Parts []string `pulumi:"parts"`
	// Count is how many resources the file names.
	Count int `pulumi:"count"`
	// Skipped says what could not be listed or cannot be imported, as in a cluster that is offline, and why.
	Skipped []string `pulumi:"skipped"`
}

// GetImportFile writes a file for `pulumi import --file` with the objects that people made on a server or in
// one cluster. It leaves out what Rancher ships with, and what a controller, a chart or Fleet looks after.
// Given a Terraform state, it writes the file for that state's resources instead.
var GetImportFile = engine.Function[ImportFileArgs, ImportFile]{
	Name: "getImportFile",
	Call: func(ctx context.Context, client *rancher.Client, args ImportFileArgs) (ImportFile, error) {
		if err := checkExcluded(args.Exclude); err != nil {
			return ImportFile{}, err
		}
		find := surveyed
		if args.TerraformState != nil {
			find = fromTerraform
		}
		entries, skipped, err := find(ctx, client, args)
		if err != nil {
			return ImportFile{}, err
		}
		file := ImportFile{Count: len(entries), Skipped: skipped}
		for _, part := range withoutCircles(entries) {
			text, err := render(part)
			if err != nil {
				return ImportFile{}, err
			}
			file.Parts = append(file.Parts, text)
		}
		file.JSON, err = render(entries)
		return file, err
	},
}

// entry is one resource of an import file.
type entry struct {
	Type string `json:"type"`
	// Name is the variable in generated code, and the resource's name too unless LogicalName is set.
	Name        string `json:"name"`
	LogicalName string `json:"logicalName,omitempty"`
	ID          string `json:"id"`

	// stateID and inputs are what the import will give.
	stateID string
	inputs  property.Map
	// objectName is the output `name`.
	objectName property.Value
}

// surveyed finds what people made on the server.
func surveyed(ctx context.Context, client *rancher.Client, args ImportFileArgs) (entries []*entry, skipped []string, err error) {
	start, err := startingPlaces(ctx, client, args.ClusterID)
	if err != nil {
		return nil, nil, err
	}
	s := survey{cluster: args.ClusterID, lists: &lists{client: client}, skipped: []string{}}
	if err := s.walk(ctx, start); err != nil {
		return nil, nil, err
	}
	names := newNamer(ctx, s.lists)
	for _, item := range s.items {
		if !slices.Contains(args.Exclude, item.kind) {
			entries = append(entries, &entry{
				Type: string(engine.Token(item.kind)), Name: names.name(item), ID: item.ImportID, stateID: item.ID,
				inputs: listable.Resource(item.kind).Signature().Inputs.Importable(item.Outputs), objectName: item.Outputs.Get("name"),
			})
		}
	}
	return entries, s.skipped, nil
}

func checkExcluded(excluded []string) error {
	known := []string{machineConfig, "ClusterSync"} // the second is only in a Terraform state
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

func render(entries []*entry) (string, error) {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(map[string]any{"resources": append([]*entry{}, entries...)})
	return text.String(), err
}
