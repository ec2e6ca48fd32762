package redact

import (
	"regexp"
	"slices"
	"strings"
)

// generatedID matches the IDs that Rancher gives clusters, users and tokens. Kubeconfigs and join commands hold them.
var generatedID = regexp.MustCompile(`^(c-m-[a-z0-9]{8}|(c|user|token|kubeconfig)-[a-z0-9]{5}|u-[a-z0-9]{5,10}|kubeconfig-(u|user)-[a-z0-9]{5,15})$`)

func (b blanker) isID(text string) bool {
	return len(text) >= shortestSecret && slices.Contains(b.ids, text) || generatedID.MatchString(text)
}

// replaceOutsideIDs blanks a secret wherever it is more than a part of an ID. A gap in an ID would give it away.
func (b blanker) replaceOutsideIDs(message, secret string) string {
	var clean strings.Builder
	for from := 0; ; {
		at := strings.Index(message[from:], secret)
		if at < 0 {
			return clean.String() + message[from:]
		}
		at += from
		clean.WriteString(message[from:at])
		if slices.ContainsFunc(b.ids, func(id string) bool { return covers(id, message, at, at+len(secret)) }) {
			clean.WriteString(secret)
		} else {
			clean.WriteString(blank)
		}
		from = at + len(secret)
	}
}

// covers reports whether the message has the ID at a place that includes the bytes from start to end.
func covers(id, message string, start, end int) bool {
	return len(id) >= end-start && strings.Contains(message[max(end-len(id), 0):min(start+len(id), len(message))], id)
}
