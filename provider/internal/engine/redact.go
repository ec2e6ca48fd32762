package engine

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// shortestSecret keeps a secret such as "1" or "yes" from blanking parts of every message.
const shortestSecret = 5

const blank = "[secret]"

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
	// A secret block of outputs may repeat the ID, which is plain in state and which errors must be able to name.
	inOutputs := slices.Concat(shape.Secrets(property.New(op.prior)), shape.Secrets(property.New(state)))
	r := newRedactor(op.Session, op.Inputs, op.OldInputs)
	r.secrets = append(r.secrets, slices.DeleteFunc(inOutputs, func(secret string) bool { return secret == op.ID })...)
	return r
}

// word is a run that is too long to be part of a secret by chance. An escape such as \n is not part of one.
var word = regexp.MustCompile(`\\[nrt]|[\w+/=-]{12,}`)

func (r redactor) text(message string) string {
	var spellings []string
	for _, secret := range withDecoded(r.secrets) {
		if trimmed := strings.TrimSpace(secret); len(trimmed) >= shortestSecret {
			inGo, inJSON := strconv.Quote(trimmed), jsonText(trimmed)
			spellings = append(spellings, trimmed, strings.Join(strings.Fields(trimmed), " "), inGo[1:len(inGo)-1], inJSON[1:len(inJSON)-1],
				base64.StdEncoding.EncodeToString([]byte(secret)))
		}
	}
	// Longest first, or a secret inside another would leave the rest of that one showing.
	slices.SortFunc(spellings, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	return redact(message, spellings)
}

// withDecoded adds the text of each secret that is given in base64, since Rancher may be sent it plain.
func withDecoded(secrets []string) []string {
	all := slices.Clone(secrets)
	for _, secret := range secrets {
		if plain, err := shape.FromBase64(secret); err == nil && utf8.Valid(plain) {
			all = append(all, string(plain))
		}
	}
	return all
}

// redact also finds a secret that was cut short, wrapped anew, or put in a document and then in base64.
func redact(message string, spellings []string) string {
	for _, spelling := range spellings {
		message = strings.ReplaceAll(message, spelling, blank)
	}
	return word.ReplaceAllStringFunc(message, func(run string) string {
		if run[0] == '\\' {
			return run
		}
		decoded, _ := base64.StdEncoding.DecodeString(run) // as far as it decodes
		isPart := slices.ContainsFunc(spellings, func(spelling string) bool { return strings.Contains(spelling, run) })
		if isPart || redact(string(decoded), spellings) != string(decoded) {
			return blank
		}
		return run
	})
}

func jsonText(text string) string {
	quoted, _ := json.Marshal(text) // a string always marshals
	return string(quoted)
}

func (r redactor) problems(problems []shape.Problem) (clean []shape.Problem) {
	for _, problem := range problems {
		clean = append(clean, shape.Problem{Path: problem.Path, Reason: r.text(problem.Reason)})
	}
	return clean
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
