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

// Text returns the message without the secrets, in whichever spelling they appear.
func Text(message string, secrets ...string) string {
	var spellings []string
	for _, secret := range withDecoded(secrets) {
		if trimmed := strings.TrimSpace(secret); len(trimmed) >= shortestSecret {
			inGo, inJSON := strconv.Quote(trimmed), jsonText(trimmed)
			spellings = append(spellings, trimmed, strings.Join(strings.Fields(trimmed), " "), inGo[1:len(inGo)-1], inJSON[1:len(inJSON)-1],
				base64.StdEncoding.EncodeToString([]byte(secret)))
		}
	}
	// Longest first, or a secret inside another would leave the rest of that one showing.
	slices.SortFunc(spellings, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	return blankOut(message, spellings)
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

// blankOut also finds a secret that was cut short, wrapped anew, or put in a document and then in base64.
func blankOut(message string, spellings []string) string {
	for _, spelling := range spellings {
		message = strings.ReplaceAll(message, spelling, blank)
	}
	return word.ReplaceAllStringFunc(message, func(run string) string {
		if run[0] == '\\' {
			return run
		}
		decoded, _ := base64.StdEncoding.DecodeString(run) // as far as it decodes
		isPart := slices.ContainsFunc(spellings, func(spelling string) bool { return strings.Contains(spelling, run) })
		if isPart || blankOut(string(decoded), spellings) != string(decoded) {
			return blank
		}
		return run
	})
}

func jsonText(text string) string {
	quoted, _ := json.Marshal(text) // a string always marshals
	return string(quoted)
}

// Error returns err with a message that is free of the secrets.
func Error(err error, secrets ...string) error {
	if err == nil {
		return nil
	}
	return &redacted{Text(err.Error(), secrets...), err}
}

type redacted struct {
	message string
	cause   error
}

func (e *redacted) Error() string { return e.message }
func (e *redacted) Unwrap() error { return e.cause }
