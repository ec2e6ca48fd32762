package engine

import (
	"cmp"
	"context"
	"encoding/base64"
	"slices"
	"strconv"
	"strings"

	p "github.com/pulumi/pulumi-go-provider"
	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// shortestSecret keeps a secret such as "1" or "yes" from blanking parts of every message.
const shortestSecret = 5

// A redactor takes secrets out of messages, since Rancher's errors quote what they were sent.
type redactor struct{ secrets []string }

func newRedactor(session *Session, values ...property.Map) redactor {
	secrets := slices.Clone(session.Secrets)
	for _, value := range values {
		secrets = append(secrets, shape.Secrets(property.New(value))...)
	}
	return redactor{secrets}
}

func (op *Op[A, S]) redactor() redactor {
	state := op.resource.outputs().Seal(shape.FromStruct(op.State))
	return newRedactor(op.Session, op.Inputs, op.OldInputs, op.prior, state)
}

func (r redactor) text(message string) string {
	var spellings []string
	for _, secret := range r.secrets {
		if trimmed := strings.TrimSpace(secret); len(trimmed) >= shortestSecret {
			quoted := strconv.Quote(trimmed)
			spellings = append(spellings, trimmed, quoted[1:len(quoted)-1], base64.StdEncoding.EncodeToString([]byte(secret)))
		}
	}
	// Longest first, or a secret inside another would leave the rest of that one showing.
	slices.SortFunc(spellings, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	for _, spelling := range spellings {
		message = strings.ReplaceAll(message, spelling, "[secret]")
	}
	return message
}

func (r redactor) error(err error) error {
	if err == nil {
		return nil
	}
	return &redacted{r.text(err.Error()), err}
}

type redacted struct {
	message string
	cause   error
}

func (e *redacted) Error() string { return e.message }
func (e *redacted) Unwrap() error { return e.cause }

// Status shows a passing message beside the resource.
func (op *Op[A, S]) Status(ctx context.Context, message string) {
	p.GetLogger(context.WithoutCancel(ctx)).InfoStatus(op.redactor().text(message))
}

// Warn shows a warning that stays on the screen.
func (op *Op[A, S]) Warn(ctx context.Context, message string) {
	p.GetLogger(context.WithoutCancel(ctx)).Warning(op.redactor().text(message))
}
