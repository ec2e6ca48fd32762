package inventory

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/protocol"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// A move is an instance on its way into an import file.
type move struct {
	instance
	resource engine.AnyResource
	entry    *entry
	// skipped says why it has no entry.
	skipped error
}

// fromTerraform finds the resources of a Terraform state. It reads each, since one that is gone would fail the whole import.
func fromTerraform(ctx context.Context, _ *rancher.Client, args ImportFileArgs) (entries []*entry, skipped []string, err error) {
	if args.ClusterID != "" {
		return nil, nil, errors.New("clusterId: does not go with terraformState, which says by itself what the file covers")
	}
	instances, err := readTerraformState(*args.TerraformState)
	if err != nil {
		return nil, nil, fmt.Errorf("terraformState: %w", err)
	}
	var moves []*move
	var reads []func(context.Context) error
	for _, i := range instances {
		if m := (&move{instance: i, resource: resourceFor(i.terraformType)}); m.resource == nil || !slices.Contains(args.Exclude, m.resource.Named()) {
			moves = append(moves, m)
			reads = append(reads, m.read)
		}
	}
	if err := engine.Together(ctx, reads...); err != nil {
		return nil, nil, err
	}
	skipped = []string{}
	names, addresses := takenNames{}, map[[2]string]string{}
	for _, m := range moves {
		if m.skipped == nil {
			object := [2]string{m.entry.Type, m.entry.ID}
			if addresses[object] == "" {
				addresses[object] = m.address
				names.give(m.entry, m.name, m.resource.Named())
				entries = append(entries, m.entry)
				continue
			}
			m.skipped = errors.New("it is the same object as " + addresses[object])
		}
		why := m.address + ": " + m.skipped.Error()
		skipped = append(skipped, why)
		protocol.LogOf(ctx).Warning("Left out: " + why)
	}
	return entries, skipped, nil
}

// resourceFor returns the resource of a Terraform type, or nil. Their names differ only in case and underscores.
func resourceFor(terraformType string) engine.AnyResource {
	name := strings.ReplaceAll(strings.TrimPrefix(terraformType, terraformPrefix), "_", "")
	for _, resource := range listable.Resources {
		if strings.EqualFold(resource.Named(), name) {
			return resource
		}
	}
	return nil
}

func (m *move) read(ctx context.Context) error {
	switch {
	case m.resource == nil:
		m.skipped = errors.New("this provider has no such resource; the migration guide names the successors of retired ones")
	case m.deposed:
		m.skipped = errors.New("it is a deposed object, which Terraform has replaced and has yet to destroy")
	case m.text("id") == "":
		m.skipped = errors.New("the state has no ID for it")
	}
	if m.skipped != nil {
		return nil
	}
	id := m.importID(m.resource.Named())
	imported, err := m.resource.Read(ctx, protocol.Request{ID: id})
	switch {
	case errors.As(err, &engine.NotImportableError{}) || rancher.IsForbidden(err) || rancher.IsClusterUnavailable(err):
		m.skipped = err
	case err != nil:
		return fmt.Errorf("%s: %w", m.address, err)
	default:
		m.entry = &entry{
			Type: string(engine.Token(m.resource.Named())), ID: id,
			stateID: imported.ID, inputs: imported.Inputs, objectName: imported.Outputs.Get("name"),
		}
	}
	return nil
}

// give keeps Terraform's name for the resource. Resources of different kinds may share that, but not a variable.
func (taken takenNames) give(e *entry, wanted, kind string) {
	name := taken.claim(wanted, func(name string) string { return kind + ":" + name })
	// Languages spell a variable in their own case, with or without separators.
	asVariable := strings.NewReplacer("-", "", "_", "")
	variable := func(name string) string { return strings.ToLower(asVariable.Replace(name)) }
	e.Name = name
	if taken[variable(name)] {
		e.Name = name + "-" + slug(nounOf(kind))
	}
	if e.Name = taken.claim(e.Name, variable); e.Name != name {
		e.LogicalName = name
	}
}
