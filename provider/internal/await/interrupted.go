package await

import (
	"context"
	"errors"
)

// interrupted is a wait whose context ended.
type interrupted struct {
	why     error  // the context's error
	message string // the last pending message
	cause   error  // what the last look failed with, if it did
}

func (e *interrupted) Error() string {
	text := "cancelled while waiting"
	if errors.Is(e.why, context.DeadlineExceeded) {
		text = "timed out while waiting"
	}
	if e.message != "" {
		text += ": " + e.message
	}
	if e.cause != nil && e.cause.Error() != e.why.Error() {
		text += " (" + e.cause.Error() + ")"
	}
	return text
}

func (e *interrupted) Unwrap() []error {
	if e.cause == nil {
		return []error{e.why}
	}
	return []error{e.why, e.cause}
}
