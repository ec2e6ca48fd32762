package engine

import (
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/redact"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// secretsWith lists the provider's own credentials, and those among the values.
func (s *Session) secretsWith(values ...property.Map) []string {
	secrets := slices.Clone(s.Secrets)
	for _, value := range values {
		secrets = append(secrets, shape.Secrets(property.New(value))...)
	}
	return secrets
}

// knownSecrets lists what an operation's messages must not show.
func (v *View[A, S]) knownSecrets() []string {
	state := v.resource.outputs().Seal(shape.FromStruct(v.State))
	// A secret block of outputs may repeat the ID, which is plain in state and which errors must be able to name.
	inOutputs := slices.Concat(shape.Secrets(property.New(v.stored)), shape.Secrets(property.New(state)))
	inOutputs = slices.DeleteFunc(inOutputs, func(secret string) bool { return secret == v.ID })
	return append(v.Session.secretsWith(v.inputs, v.oldInputs), inOutputs...)
}

func redactProblems(problems []shape.Problem, secrets []string) (clean []shape.Problem) {
	for _, problem := range problems {
		clean = append(clean, shape.Problem{Path: problem.Path, Reason: redact.Text(problem.Reason, secrets...)})
	}
	return clean
}
