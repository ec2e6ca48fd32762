package engine

import (
	"context"
	"fmt"
	"sync"

	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/protocol"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/redact"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// Check is the validation of one resource's inputs. In Args, what is unknown reads as unset: ask Known
// before finding fault with an absence. Paths are Pulumi's, such as `rkeConfig.machinePools[*].name`.
type Check[A any] struct {
	*Review
	// OldArgs is zero for a new resource, and for one that is being replaced.
	Args, OldArgs A
}

// Review is the part of a Check that is the same for every resource.
type Review struct {
	Inputs, OldInputs property.Map
	Session           *Session

	generated property.Map
	changes   func() []shape.Change
	changed   func() *changeTree
	problems  []shape.Problem
	warnings  []string
}

// IsNew reports whether the object is yet to be created.
func (c *Review) IsNew() bool { return c.OldInputs.Len() == 0 }

// Known reports whether nothing at, under or above the paths is unknown.
func (c *Review) Known(paths ...string) bool { return allKnown(c.Inputs, paths) }

// Changes lists how the inputs differ from the old ones.
func (c *Review) Changes() []shape.Change { return c.changes() }

// Changed reports whether anything at, under or above one of the paths differs from the old inputs.
func (c *Review) Changed(paths ...string) bool { return c.changed().touches(paths) }

// Fail refuses the property at path.
func (c *Review) Fail(path, format string, args ...any) {
	c.problems = append(c.problems, shape.Problem{Path: path, Reason: fmt.Sprintf(format, args...)})
}

// Warn tells of what Rancher accepts and is probably a mistake. Under `strict` it is an error.
func (c *Review) Warn(path, format string, args ...any) {
	if c.Session.Strict {
		c.Fail(path, format+" (strict)", args...)
	} else {
		c.Note(path, format, args...)
	}
}

// Note warns of what is no mistake: a consequence, or something that the same run may yet bring about.
func (c *Review) Note(path, format string, args ...any) {
	c.warnings = append(c.warnings, path+": "+fmt.Sprintf(format, args...))
}

// DropGenerated takes back a name that the provider filled in, for a Create step that learns it from Rancher.
// It reports whether there was one.
func (c *Review) DropGenerated(name string) bool {
	if !shape.IsDefaulted(c.generated, name) {
		return false
	}
	c.Inputs, c.generated = c.Inputs.Delete(name), property.Map{}
	return true
}

// Server returns the client if the known inputs at paths changed and there is a server to ask. The context
// of a Validate step does not retry, and a check whose request fails should be skipped.
func (c *Review) Server(paths ...string) (rancher.Reader, bool) {
	return c.Session.Client, c.Session.Client != nil && c.Known(paths...) && c.Changed(paths...)
}

func (r *definition) Check(ctx context.Context, req protocol.Request) (protocol.Checked, error) {
	tree := r.inputs()
	named, generated, err := r.autoName(req)
	if err != nil {
		return protocol.Checked{}, err
	}
	check := &Review{Session: SessionOf(ctx), OldInputs: tree.Declared(req.OldInputs), generated: generated}
	var slips []shape.Problem
	check.Inputs, check.problems, slips = tree.Review(named)
	refused, empty := tree.NewlyEmpty(check.OldInputs, check.Inputs)
	check.problems = append(check.problems, refused...)
	for _, slip := range append(slips, empty...) {
		check.Warn(slip.Path, "%s", slip.Reason)
	}
	if len(check.problems) == 0 {
		r.validate(rancher.WithoutRetry(ctx), check)
		check.refuseOwnToken(tree)
		r.weighReplacement(ctx, check, req.URN, overlay(check.Inputs, generated))
	}

	filter := redact.Filter{Secrets: check.Session.secretsWith(named, check.Inputs, check.OldInputs), IDs: idsIn(tree, check.Inputs)}
	for _, warning := range check.warnings {
		protocol.LogOf(ctx).Warning(filter.Text(warning))
	}
	return protocol.Checked{Inputs: overlay(check.Inputs, check.generated), Failures: Refusals(redactProblems(check.problems, filter))}, nil
}

func (r *definition) validate(ctx context.Context, check *Review) {
	tree := r.inputs()
	check.changes = sync.OnceValue(func() []shape.Change { return tree.Diff(check.OldInputs, check.Inputs, property.Map{}) })
	check.changed = sync.OnceValue(func() *changeTree { return treeOf(check.changes()) })
	tree.Visit(check.Inputs, func(f *shape.Field, path property.Path, _ property.Value) {
		if f.Deprecated != "" {
			check.Note(shape.PathText(path), "is deprecated: %s", f.Deprecated)
		}
	})
	r.validateClusterIDs(ctx, check)
	if r.Validate != nil {
		r.Validate(ctx, check)
	}
}

// Refusals spells problems for the reply to a check. Each names its property in the reason: given a Property, the CLI
// would print the program's value beside it, with any credential in there that the program did not mark.
func Refusals(problems []shape.Problem) (failures []protocol.Failure) {
	for _, problem := range problems {
		failures = append(failures, protocol.Failure{Reason: problem.Error()})
	}
	return failures
}
