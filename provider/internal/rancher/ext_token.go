package rancher

import (
	"context"
	"errors"
	"strings"

	"github.com/blang/semver"
)

// Before 2.15, /v3/tokens looks the caller up again, among its own kind alone (pkg/auth/tokens/manager.go, GetToken).
const extTokenAdvice = "before Rancher 2.15, a token that starts with ext/ cannot make, read or revoke API tokens: " +
	"give the provider one that starts with token-, or a username and password"

func isExtToken(token string) bool { return strings.HasPrefix(token, "ext/") }

// RequireTokenAPI refuses a client whose own token cannot use /v3/tokens. It sends nothing for any other kind of token.
func RequireTokenAPI(ctx context.Context, client Reader) error {
	if token, _ := client.Token(ctx); !isExtToken(token) { // a login that fails is the next request's to report
		return nil
	}
	if version, known := client.Version(ctx); known && version.LT(semver.Version{Major: 2, Minor: 15}) {
		return errors.New("the resource holds an API token, and " + extTokenAdvice + "; this server is " + version.String())
	}
	return nil
}

// IsExtTokenRefused reports that the request failed for the kind of the client's token, which is otherwise good.
func IsExtTokenRefused(err error) bool { return asError(err).hint == extTokenAdvice }

// adviseOnExtToken corrects the advice that the token is wrong or expired.
func (e *Error) adviseOnExtToken(token string) {
	if isExtToken(token) && e.says("failed to retrieve auth token") {
		e.hint = extTokenAdvice
	}
}
