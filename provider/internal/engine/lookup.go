package engine

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/protocol"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// Lookup declares the function that finds one existing object. Its result has the resource's outputs,
// apart from write-only ones and options such as waitForCluster.
type Lookup struct {
	// By and Optional name the required and the optional arguments.
	By, Optional []string
	// Omit names outputs to leave out.
	Omit []string
	// Extra is a struct of arguments and results that the resource lacks, or has in another type.
	Extra any
	// Then adds results from the object that was found. It alone may write, where an argument asks for that.
	Then LookupStep
}

// LookupStep gives further results of a lookup, from its arguments and the object that it found.
type LookupStep func(ctx context.Context, task *Task, client *rancher.Client, args property.Map, live rancher.Object) (property.Map, error)

// By declares a lookup whose arguments are all required.
func By(names ...string) *Lookup { return &Lookup{By: names} }

type lookupID struct {
	// ID is the ID that the object has as a resource.
	ID string `pulumi:"id" wire:"-"`
}

type lookup struct{ *definition }

func (l lookup) Named() string { return "get" + l.Name }

func (l lookup) extra() *shape.Field {
	if l.Lookup.Extra == nil {
		return &shape.Field{Kind: shape.Object}
	}
	return shape.OfType(reflect.TypeOf(l.Lookup.Extra))
}

func (l lookup) Signature() Signature {
	args, result, extra := &shape.Field{Kind: shape.Object}, &shape.Field{Kind: shape.Object}, l.extra()
	for _, field := range slices.Concat(shape.Of[lookupID]().Fields, l.outputs().Fields, extra.Fields) {
		override, input := extra.Child(field.Name), l.inputs().Child(field.Name)
		if override != nil && override != field {
			continue
		}
		copied := *field
		copied.Replace, copied.AutoName, copied.OneOf = false, false, false
		optional := slices.Contains(l.Lookup.Optional, field.Name)
		isArgument := optional || slices.Contains(l.Lookup.By, field.Name)
		if isArgument {
			argument := copied
			argument.Optional = optional
			args.Fields = append(args.Fields, &argument)
		}
		isOption := override == nil && input != nil && (field.Local || field.WriteOnly || field.Alias != "")
		if isArgument || !isOption && !slices.Contains(l.Lookup.Omit, field.Name) {
			copied.Optional = optional && !field.Always()
			result.Fields = append(result.Fields, &copied)
		}
	}
	return Signature{Inputs: args, Outputs: result, LookupOf: l.Name}
}

func (l lookup) Invoke(ctx context.Context, given property.Map) (property.Map, []protocol.Failure, error) {
	signature := l.Signature()
	return invoke(ctx, signature, given, func(args property.Map) (property.Map, error) {
		op, err := l.findOne(ctx, args)
		if err != nil {
			return property.Map{}, err
		}
		result := op.outputs()
		for _, field := range l.extra().Fields {
			result = result.Delete(field.Name)
		}
		var more property.Map
		if l.Lookup.Then != nil {
			err = op.run(ctx, func(ctx context.Context) (err error) {
				more, err = l.Lookup.Then(ctx, op.Task, op.Client, args, op.Live)
				return err
			})
		}
		return overlay(args, result, l.extra().Decode(op.Live), more).Set("id", property.New(op.ID)), err
	})
}

// FindOne returns the one object that matches filter, and fails on none or several.
func (r *Resource[A, S]) FindOne(ctx context.Context, filter property.Map) (rancher.Object, error) {
	op, err := r.definition().findOne(ctx, filter)
	if err != nil {
		return nil, err
	}
	return op.Live, nil
}

func (r *definition) findOne(ctx context.Context, filter property.Map) (*operation, error) {
	read := false
	matches, err := r.find(ctx, filter, func(ctx context.Context, probe *Subject) error {
		read = true
		return probe.read(ctx)
	})
	if err != nil {
		return nil, err
	}
	if len(matches) == 0 {
		return nil, fmt.Errorf("no %s has %s", r.Name, describe(filter))
	}
	if len(matches) > 1 {
		return nil, r.ambiguous(filter, matches)
	}
	if read || r.steps.Read == nil {
		return matches[0], nil
	}
	return matches[0], matches[0].run(ctx, matches[0].read)
}

const maxListedMatches = 5

func (r *definition) ambiguous(filter property.Map, matches []*operation) error {
	var ids []string
	for _, match := range matches[:min(len(matches), maxListedMatches)] {
		ids = append(ids, match.ID)
	}
	return fmt.Errorf("more than one %s has %s: %d match, such as %s", r.Name, describe(filter), len(matches), strings.Join(ids, ", "))
}

func describe(filter property.Map) string {
	var terms []string
	for name, value := range filter.AllStable {
		if value.IsString() {
			terms = append(terms, fmt.Sprintf("%s %q", name, value.AsString()))
		}
	}
	if len(terms) == 0 {
		return "the given properties"
	}
	return strings.Join(terms, " and ")
}
