package engine

import (
	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/protocol"
)

// unfinishedKey holds, in the outputs of a create or update that failed after its write, the inputs that it
// wrote. Pulumi keeps the old inputs of such an update, so nothing else tells that a pool which it added is
// the program's to take back. Unlike Pulumi's own note of the failure, it lasts through a refresh.
const unfinishedKey = "__unfinished"

// result is the state after a write. With an error, it makes Pulumi keep the resource and update it on the next run.
func (v *Subject) result(err error) (protocol.Result, error) {
	result := protocol.Result{ID: v.ID, Outputs: v.identified(v.outputs()), Partial: err != nil}
	if result.Partial {
		result.Outputs = result.Outputs.Set(unfinishedKey, property.New(v.inputs))
	}
	return result, err
}

// unfinished returns the inputs that the last run wrote, if it then failed.
func unfinished(state property.Map) (written property.Map, failed bool) {
	if record := state.Get(unfinishedKey); record.IsMap() {
		return record.AsMap(), true
	}
	return written, false
}

// written returns the inputs that the object was last given, by a run that finished or not.
func (v *Subject) written() property.Map {
	if written, failed := unfinished(v.stored); failed {
		return v.resource.inputs().WithRequestsMade(written, v.oldInputs, v.inputs) // going back to the last request asks for nothing
	}
	return v.oldInputs
}

func keepUnfinished(prior, outputs property.Map) property.Map {
	return overlay(outputs, property.Map{}.Set(unfinishedKey, prior.Get(unfinishedKey)))
}
