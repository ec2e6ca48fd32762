package access

import (
	"net/http"
	"strings"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// authenticate finds the caller by a bearer token, or by an access key and secret key.
func authenticate(c *core.Call) error {
	header := c.Request.Header.Get("Authorization")
	name, secret, basic := c.Request.BasicAuth()
	if !basic {
		name, secret, _ = strings.Cut(strings.TrimPrefix(header, "Bearer "), ":")
	}
	token := tokenNamed(c.Server, name)
	user, scope := c.Get(kinds.Users.Named(tree.Str(token, "userId"))), tree.Str(token, "clusterName")
	switch {
	case active(user) && secret == token["token"] && token["enabled"] != false && !expired(c.Server, token) &&
		(scope == "" || c.Proxied && scope == c.Cluster):
		c.User, c.Token = tree.NameOf(user), token
		return refuseExtCaller(c)
	case c.API != core.Kubernetes:
		return core.ErrMustAuthenticate
	case header == "":
		return core.Verbatim(401, "not authorized\n")
	}
	return core.Refuse(401, "Unauthorized", "Unauthorized")
}

func active(user object) bool { return user != nil && user["enabled"] != false && !tree.Deleting(user) }

func loginV1(c *core.Call) (core.Answer, error) {
	if !c.Since(13) {
		return core.Answer{}, core.ErrNoPage
	}
	return login(c)
}

func loginV3(c *core.Call) (core.Answer, error) {
	if c.Since(14) && !c.Feature("v3-public") {
		return core.Answer{}, core.ErrNoPage
	}
	return login(c)
}

// login trades a local user's password for a session token.
func login(c *core.Call) (core.Answer, error) {
	if c.Method != http.MethodPost {
		return core.Answer{}, core.NotAllowed(c.Method)
	}
	user := userNamed(c.Server, tree.Str(c.Body, "username"))
	if password := passwords(c.Server)[tree.NameOf(user)]; password == "" || password != c.Body["password"] {
		return core.Answer{}, core.Refuse(401, "Unauthorized", "authentication failed")
	}
	if !active(user) {
		return core.Answer{}, core.Refuse(403, "PermissionDenied", "Permission Denied")
	}
	token := Mint(c.Server, "token-", tree.NameOf(user), c.Minutes("auth-user-session-ttl-minutes"), object{
		"description": tree.Str(c.Body, "description"), "isDerived": false,
		"metadata": object{"labels": object{TokenKindKey: "session"}},
	})
	return core.Created(object{
		"id": tree.NameOf(token), "type": "token", "baseType": "token", "token": Bearer(token),
		"expiresAt": expiry(token).Format(time.RFC3339),
	})
}
