// Package redact takes secrets out of messages, since servers quote what they were sent.
package redact

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// shortestSecret keeps a secret such as "1" or "yes" from blanking parts of every message.
const shortestSecret = 5

const blank = "[secret]"

// word is a run that is too long to be part of a secret by chance. An escape such as \n is not part of one.
var word = regexp.MustCompile(`\\[nrt]|[\w+/=-]{12,}`)

// A Filter blanks its secrets. It leaves its IDs, which a secret such as a kubeconfig may hold, readable.
type Filter struct{ Secrets, IDs []string }

// Text is that of a Filter with these secrets.
func Text(message string, secrets ...string) string { return Filter{Secrets: secrets}.Text(message) }

// Text returns the message without the secrets, in whichever spelling they appear.
func (f Filter) Text(message string) string {
	var spellings []string
	for _, secret := range withDecoded(f.Secrets) {
		if trimmed := strings.TrimSpace(secret); len(trimmed) >= shortestSecret {
			inGo, inJSON := strconv.Quote(trimmed), jsonText(trimmed)
			spellings = append(spellings, trimmed, strings.Join(strings.Fields(trimmed), " "), inGo[1:len(inGo)-1], inJSON[1:len(inJSON)-1],
				base64.StdEncoding.EncodeToString([]byte(secret)))
		}
	}
	// Longest first, or a secret inside another would leave the rest of that one showing.
	slices.SortFunc(spellings, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	return blanker{spellings, f.IDs}.blankOut(message)
}

// withDecoded adds the text of each secret that is given in base64, since Rancher may be sent it plain.
func withDecoded(secrets []string) []string {
	all := slices.Clone(secrets)
	for _, secret := range secrets {
		if plain, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(secret), "")); err == nil && utf8.Valid(plain) {
			all = append(all, string(plain))
		}
	}
	return all
}

type blanker struct{ spellings, ids []string }

// blankOut also finds a secret that was cut short, wrapped anew, or put in a document and then in base64.
func (b blanker) blankOut(message string) string {
	for _, spelling := range b.spellings {
		message = b.replaceOutsideIDs(message, spelling)
	}
	return word.ReplaceAllStringFunc(message, b.blankWord)
}

func (b blanker) blankWord(run string) string {
	if run[0] == '\\' || b.isID(run) {
		return run
	}
	// A path with an ID in it is no base64, so each segment stands for itself.
	if segments := strings.Split(run, "/"); slices.ContainsFunc(segments, b.isID) {
		for i, segment := range segments {
			segments[i] = word.ReplaceAllStringFunc(segment, b.blankWord)
		}
		return strings.Join(segments, "/")
	}
	decoded, _ := base64.StdEncoding.DecodeString(run) // as far as it decodes
	holdsRun := func(text string) bool { return strings.Contains(text, run) }
	if slices.ContainsFunc(b.spellings, holdsRun) && !slices.ContainsFunc(b.ids, holdsRun) || b.blankOut(string(decoded)) != string(decoded) {
		return blank
	}
	return run
}

func jsonText(text string) string {
	quoted, _ := json.Marshal(text) // a string always marshals
	return string(quoted)
}

// Error is that of a Filter with these secrets.
func Error(err error, secrets ...string) error { return Filter{Secrets: secrets}.Error(err) }

// Error returns err with a message that is free of the secrets.
func (f Filter) Error(err error) error {
	if err == nil {
		return nil
	}
	return &redacted{f.Text(err.Error()), err}
}

type redacted struct {
	message string
	cause   error
}

func (e *redacted) Error() string { return e.message }
func (e *redacted) Unwrap() error { return e.cause }
