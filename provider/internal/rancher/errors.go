package rancher

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/rancher/norman/httperror"
)

// webhookDenial marks a refusal by an admission webhook, which is final whatever status it picks.
const webhookDenial = "denied the request"

// Error is a request that failed, on any of the three APIs or on the way to them.
type Error struct {
	// Status is the HTTP status, or 0 without a whole reply.
	Status int
	// Code is Norman's or Steve's code, or Kubernetes' reason.
	Code    string
	Message string
	// Field is the field that Rancher objects to, if it names one.
	Field        string
	Method, Path string
	// Repeated means that an earlier attempt of this request may have acted.
	Repeated bool

	kind       kind
	hint       string        // what the user can do about it
	mayHaveRun bool          // Rancher may have acted on this attempt
	retryAfter time.Duration // the pause that the server asks for
	gaveUp     time.Duration // how long the request was retried in vain
	ended      error         // the context's error, if that stopped the request
}

// kind sorts failures by how long they are worth retrying.
type kind int

const (
	answered    kind = iota // a verdict that repeating will not change
	busy                    // 429 or 502 to 504
	dropped                 // the reply broke off or never came
	unreachable             // no connection
	unresolved              // no such host
	untrusted               // no TLS session
	foreign                 // a reply that is not Rancher's answer to this request
)

func (e *Error) Error() string {
	text := e.Method + " " + e.Path + ": " + e.summary()
	if e.hint != "" {
		text += "; " + e.hint
	}
	switch {
	case errors.Is(e.ended, context.DeadlineExceeded):
		return "timed out: " + text
	case e.ended != nil:
		return "cancelled: " + text
	case e.gaveUp > 0:
		return fmt.Sprintf("%s (tried for %s)", text, e.gaveUp.Round(100*time.Millisecond))
	}
	return text
}

func (e *Error) summary() string {
	if e.Status == 0 {
		return e.Message
	}
	text := strings.TrimSpace(fmt.Sprintf("%d %s", e.Status, cmp.Or(e.Code, http.StatusText(e.Status))))
	if e.Field != "" && !strings.Contains(e.Message, e.Field) {
		text += " (field " + e.Field + ")"
	}
	if e.Message != "" {
		text += ": " + strings.TrimPrefix(e.Message, "Unauthorized 401: ") // Rancher's message repeats that status
	}
	return text
}

// Unwrap returns the context's error if that stopped the request.
func (e *Error) Unwrap() error { return e.ended }

// rejectsToken tells a bad token from the bare 401 that Steve gives for a cluster it does not know.
func (e *Error) rejectsToken() bool { return IsUnauthorized(e) && e.Message != "" }

func (e *Error) says(phrases ...string) bool {
	for _, phrase := range phrases {
		if strings.Contains(e.Message, phrase) {
			return true
		}
	}
	return false
}

// asError returns the Error in err's chain, or an empty one.
func asError(err error) *Error {
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure
	}
	return &Error{}
}

// StatusOf returns the HTTP status behind err, or 0.
func StatusOf(err error) int { return asError(err).Status }

// IsNotFound reports that Rancher looked for the object and it is not there. A 404 for an unknown
// type or cluster, or from something in front of Rancher, says nothing about the object.
func IsNotFound(err error) bool {
	e := asError(err)
	return e.Status == http.StatusNotFound && e.kind != foreign && e.Code == httperror.NotFound.Code && e.Message != "" &&
		!e.says("schema disabled", "no such schema", "failed to find schema", "failed to find type", "no store found",
			"no resources types matched", "link not found", "Link not found", "could not find the requested resource",
			"error accessing cloud credential", webhookDenial)
}

// IsForbidden reports that Rancher denies the user this request.
func IsForbidden(err error) bool {
	e := asError(err)
	return e.Status == http.StatusForbidden && e.kind != foreign
}

// IsHidden reports that the user may not see an object, or that the server has nothing at its path.
func IsHidden(err error) bool { return IsForbidden(err) || StatusOf(err) == http.StatusNotFound }

// UnlessHidden returns err, or nil for an object that is hidden.
func UnlessHidden(err error) error {
	if IsHidden(err) {
		return nil
	}
	return err
}

// Saying matches an error by its words, for those that have no code of their own.
func Saying(words string) func(error) bool {
	return func(err error) bool { return err != nil && strings.Contains(err.Error(), words) }
}

// IsUnauthorized reports that Rancher does not accept the credentials.
func IsUnauthorized(err error) bool {
	e := asError(err)
	return e.Status == http.StatusUnauthorized && e.kind != foreign
}

// IsConflict reports that somebody else changed the object first.
func IsConflict(err error) bool {
	e := asError(err)
	return e.Status == http.StatusConflict && e.kind != foreign && !IsAlreadyExists(err) && !e.says(webhookDenial, "upgrade is not ready") ||
		e.Status == http.StatusInternalServerError && e.says("has been modified", "was modified")
}

// IsAnotherObject reports that the name now belongs to an object with another UID.
func IsAnotherObject(err error) bool { return IsConflict(err) && asError(err).says("UID in") }

// IsAlreadyExists reports that the name, or another unique field, is taken.
func IsAlreadyExists(err error) bool {
	e := asError(err)
	return e.Code == "AlreadyExists" || e.Code == httperror.NotUnique.Code ||
		e.Status == http.StatusConflict && e.says("already exists", "already in use")
}

// IsClusterUnavailable reports that a downstream cluster is disconnected or unknown.
func IsClusterUnavailable(err error) bool {
	return asError(err).Code == httperror.ClusterUnavailable.Code
}

// IsUncertain reports a POST that Rancher may or may not have acted on.
func IsUncertain(err error) bool {
	e := asError(err)
	return e.Method == http.MethodPost && e.mayHaveRun
}
