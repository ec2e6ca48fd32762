package sandbox

import (
	"net/http"
	"strings"
	"time"
)

var errMustAuthenticate = verbatim(401, object{
	"type": "error", "status": "401", "message": "Unauthorized 401: must authenticate",
})

// authenticate finds the caller by a bearer token, or by an access key and secret key.
func (c *call) authenticate() error {
	if c.trusted {
		c.user = adminID
		return nil
	}
	header := c.request.Header.Get("Authorization")
	name, secret, basic := c.request.BasicAuth()
	if !basic {
		name, secret, _ = strings.Cut(strings.TrimPrefix(header, "Bearer "), ":")
	}
	token := c.get(tokens.named(name))
	user, scope := c.get(users.named(str(token, "userId"))), str(token, "clusterName")
	switch {
	case active(user) && secret == token["token"] && token["enabled"] != false && !c.expired(token) &&
		(scope == "" || c.proxied && scope == c.cluster):
		c.user, c.token = nameOf(user), token
		return nil
	case c.api != kubernetes:
		return errMustAuthenticate
	case header == "":
		return verbatim(401, "not authorized\n")
	}
	return refuse(401, "Unauthorized", "Unauthorized")
}

func active(user object) bool { return user != nil && user["enabled"] != false && !deleting(user) }

// login trades a local user's password for a session token.
func (c *call) login() (reply, error) {
	if c.method != http.MethodPost {
		return reply{}, notAllowed(c.method)
	}
	user := c.userNamed(str(c.body, "username"))
	if password := c.passwords[nameOf(user)]; password == "" || password != c.body["password"] {
		return reply{}, refuse(401, "Unauthorized", "authentication failed")
	}
	if !active(user) {
		return reply{}, refuse(403, "PermissionDenied", "Permission Denied")
	}
	token := c.mint("token-", nameOf(user), c.minutes("auth-user-session-ttl-minutes"), object{
		"description": str(c.body, "description"), "isDerived": false,
		"metadata": object{"labels": object{tokenKindKey: "session"}},
	})
	return created(object{
		"id": nameOf(token), "type": "token", "baseType": "token", "token": bearer(token),
		"expiresAt": expiry(token).Format(time.RFC3339),
	})
}
