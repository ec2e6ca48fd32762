package engine

import (
	"slices"
	"strings"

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
func (v *Subject) knownSecrets() []string {
	return v.Session.secretsWith(v.inputs, v.oldInputs, v.stored, v.resource.outputs().Seal(v.state()))
}

// knownIDs lists what an operation's messages must be able to name, though a secret may repeat it.
func (v *Subject) knownIDs() []string {
	tree := v.resource.outputs()
	parts, _ := v.resource.idForm().parse(v.ID)
	ids := append(shape.Secrets(property.New(parts).WithSecret(true)), v.ID) // plain in state, however the inputs are marked
	// A secret block of outputs holds IDs beside its credentials. What the program marks stays secret.
	marked := v.Session.secretsWith(v.inputs, v.oldInputs)
	inOutputs := slices.DeleteFunc(idsIn(tree, v.state()), func(id string) bool { return slices.Contains(marked, id) })
	return slices.Concat(ids, idsIn(tree, v.inputs), inOutputs)
}

// idsIn lists the names and references among the values that are not secret.
func idsIn(tree *shape.Field, values property.Map) (ids []string) {
	marked := shape.Secrets(property.New(values))
	tree.Visit(values, func(f *shape.Field, _ property.Path, v property.Value) {
		isID := f.Name == "id" || f.Name == "name" || isReference(f.Name) || strings.HasSuffix(strings.ToLower(f.Name), "namespace")
		if isID && !f.Secret && v.IsString() && !slices.Contains(marked, v.AsString()) {
			ids = append(ids, v.AsString())
		}
	})
	return ids
}

func redactProblems(problems []shape.Problem, filter redact.Filter) (clean []shape.Problem) {
	for _, problem := range problems {
		clean = append(clean, shape.Problem{Path: problem.Path, Reason: filter.Text(problem.Reason)})
	}
	return clean
}
