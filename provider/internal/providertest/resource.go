package providertest

import (
	"context"
	"crypto/rand"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/property"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/protocol"
)

// Resource is one entry of a stack's state.
type Resource struct {
	Kind, Name string
	// ID is empty while the resource is not in state.
	ID              string
	Inputs, Outputs property.Map
	// Unfinished is set when a create or update failed after its write, so that the next up resumes it.
	Unfinished bool

	// Timeout and IgnoreChanges are the resource options.
	Timeout       time.Duration
	IgnoreChanges []string

	stack *Stack
	// replaced are old objects whose deletion is still due.
	replaced []Resource
}

// Plan is what a preview shows for a resource.
type Plan struct {
	// Step is "create", "same", "update" or "replace".
	Step string
	// Diff holds the changes by property path.
	Diff        map[string]protocol.Change
	DeleteFirst bool
	Inputs      property.Map
	Outputs     Values
}

// Paths lists the changed properties.
func (plan Plan) Paths() []string { return slices.Sorted(maps.Keys(plan.Diff)) }

// URN is the resource's Pulumi name.
func (r *Resource) URN() resource.URN {
	return resource.NewURN("test", "test", "", engine.Token(r.Kind), r.Name)
}

// Out returns the outputs.
func (r *Resource) Out() Values { return Values{r.Outputs} }

// In returns the inputs in state.
func (r *Resource) In() Values { return Values{r.Inputs} }

func failed(failures []protocol.Failure) error {
	var errs []error
	for _, failure := range failures {
		errs = append(errs, errors.New(strings.TrimPrefix(failure.Property+": "+failure.Reason, ": ")))
	}
	return errors.Join(errs...)
}

func (r *Resource) check(old property.Map, inputs Props) (property.Map, error) {
	request := protocol.Request{URN: r.URN(), OldInputs: old, Inputs: inputs.Map(), Naming: protocol.Naming{Seed: []byte(rand.Text())}}
	checked, err := r.stack.Provider.Check(r.stack.ctx(), request)
	return checked.Inputs, errors.Join(err, failed(checked.Failures))
}

func (r *Resource) plan(inputs Props) (plan Plan, err error) {
	if plan.Inputs, err = r.check(r.Inputs, inputs); err != nil || r.ID == "" {
		plan.Step = "create"
		return plan, err
	}
	diff, err := r.stack.Provider.Diff(r.stack.ctx(), protocol.Request{
		ID: r.ID, URN: r.URN(), Outputs: r.Outputs, OldInputs: r.Inputs, Inputs: plan.Inputs, IgnoreChanges: r.IgnoreChanges,
	})
	plan.Step, plan.Diff = "same", diff.Changes
	if len(diff.Changes) > 0 || diff.Resumes || r.Unfinished {
		plan.Step = "update"
	}
	for _, change := range diff.Changes {
		if change.Replace {
			plan.Step, plan.DeleteFirst = "replace", diff.DeleteFirst
			plan.Inputs, err = r.check(property.Map{}, inputs)
			break
		}
	}
	return plan, err
}

// Preview plans the inputs, and changes nothing.
func (r *Resource) Preview(inputs Props) (Plan, error) {
	plan, err := r.plan(inputs)
	if err != nil {
		return plan, err
	}
	trial := *r
	err = trial.apply(plan, true)
	plan.Outputs = trial.Out()
	return plan, err
}

// Up brings the resource to the inputs. State is left as Pulumi would leave it, after an error too.
func (r *Resource) Up(inputs Props) error {
	plan, err := r.plan(inputs)
	if err == nil && plan.DeleteFirst {
		err = r.Destroy()
	}
	if err == nil {
		err = r.apply(plan, false)
	}
	if err == nil {
		err = r.deleteReplaced()
	}
	return err
}

func (r *Resource) apply(plan Plan, dryRun bool) error {
	ctx, stop := r.withTimeout()
	defer stop()
	switch plan.Step {
	case "same":
		r.Inputs = plan.Inputs
		return nil
	case "update":
		updated, err := r.stack.Provider.Update(ctx, protocol.Request{
			ID: r.ID, URN: r.URN(), Outputs: r.Outputs, OldInputs: r.Inputs, Inputs: plan.Inputs,
			IgnoreChanges: r.IgnoreChanges, Preview: dryRun,
		})
		if err == nil || updated.Partial {
			r.Outputs, r.Unfinished = updated.Outputs, err != nil
		}
		if err == nil {
			r.Inputs = plan.Inputs // after a failure Pulumi keeps the old inputs, even with new outputs
		}
		return err
	}
	created, err := r.stack.Provider.Create(ctx, protocol.Request{URN: r.URN(), Inputs: plan.Inputs, Preview: dryRun})
	if err == nil || created.Partial {
		if r.ID != "" {
			r.replaced = append(slices.Clip(r.replaced), *r)
		}
		r.ID, r.Inputs, r.Outputs, r.Unfinished = created.ID, plan.Inputs, created.Outputs, err != nil
	}
	if err == nil && !dryRun && created.ID == "" {
		return errors.New("the provider created a resource without an ID")
	}
	return err
}

// Refresh reads the object into state, or drops the resource if the object is gone.
func (r *Resource) Refresh() error {
	read, err := r.stack.Provider.Read(r.stack.ctx(), protocol.Request{ID: r.ID, URN: r.URN(), Outputs: r.Outputs, OldInputs: r.Inputs})
	if err == nil {
		r.ID, r.Inputs, r.Outputs, r.Unfinished = read.ID, read.Inputs, read.Outputs, false
	}
	return err
}

// Destroy deletes the object, and drops the resource from state if that works.
func (r *Resource) Destroy() error {
	if err := r.deleteReplaced(); err != nil || r.ID == "" {
		return err
	}
	err := r.delete(r)
	if err == nil {
		r.ID, r.Inputs, r.Outputs, r.Unfinished = "", property.Map{}, property.Map{}, false
	}
	return err
}

func (r *Resource) delete(entry *Resource) error {
	ctx, stop := r.withTimeout()
	defer stop()
	return r.stack.Provider.Delete(ctx, protocol.Request{ID: entry.ID, URN: r.URN(), Outputs: entry.Outputs, OldInputs: entry.Inputs})
}

// withTimeout applies `customTimeouts`, as the protocol does.
func (r *Resource) withTimeout() (context.Context, context.CancelFunc) {
	if r.Timeout == 0 {
		return context.WithCancel(r.stack.ctx())
	}
	return context.WithTimeout(r.stack.ctx(), r.Timeout)
}

func (r *Resource) deleteReplaced() error {
	for ; len(r.replaced) > 0; r.replaced = r.replaced[1:] {
		if err := r.delete(&r.replaced[0]); err != nil {
			return err
		}
	}
	return nil
}

// MustUp is Up for inputs that must work.
func (r *Resource) MustUp(inputs Props) *Resource {
	r.stack.T.Helper()
	require.NoError(r.stack.T, r.Up(inputs))
	return r
}

// MustPreview is Preview for inputs that must pass.
func (r *Resource) MustPreview(inputs Props) Plan {
	r.stack.T.Helper()
	plan, err := r.Preview(inputs)
	require.NoError(r.stack.T, err)
	return plan
}

// MustRefresh is Refresh where it must work.
func (r *Resource) MustRefresh() *Resource {
	r.stack.T.Helper()
	require.NoError(r.stack.T, r.Refresh())
	return r
}

// MustBeClean fails the test unless a preview of the inputs shows no change.
func (r *Resource) MustBeClean(inputs Props) {
	r.stack.T.Helper()
	plan := r.MustPreview(inputs)
	require.Equal(r.stack.T, "same", plan.Step, "the preview changes %v", plan.Paths())
}
