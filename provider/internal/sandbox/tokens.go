package sandbox

import (
	"fmt"
	"time"
)

const tokenKindKey = "authn.management.cattle.io/kind"

func tokenType() *normanType {
	return &normanType{
		name: "token", kind: tokens, paths: map[string]string{"clusterId": "clusterName", "token": ""},
		owns: func(c *call, o object) bool { return o["userId"] == c.user },
		read: func(c *call, o, v object) {
			v["current"], v["expired"], v["expiresAt"] = nameOf(o) == nameOf(c.token), c.expired(o), ""
			if num(o, "ttl") > 0 {
				v["expiresAt"] = expiry(o).Format(time.RFC3339)
			}
		},
		post:    (*call).createToken,
		put:     func(c *call, _ ref) (reply, error) { return reply{}, notAllowed(c.method) },
		remove:  (*call).deleteToken,
		actions: map[string]func(*call, ref) (reply, error){"logout": (*call).logout},
	}
}

// createToken ignores labels, annotations and userId, and caps the lifetime without a word.
func (c *call) createToken() (reply, error) {
	ttl, limit := time.Duration(num(c.body, "ttl"))*time.Millisecond, c.minutes("auth-token-max-ttl-minutes")
	if limit > 0 && (ttl <= 0 || ttl > limit) {
		ttl = limit
	}
	token := c.mint("token-", c.user, ttl, object{
		"description": str(c.body, "description"), "clusterName": str(c.body, "clusterId"),
	})
	v := c.view(c.types["tokens"], token)
	v["token"], v["expiresAt"] = bearer(token), ""
	return created(v)
}

func (c *call) deleteToken(r ref) (reply, error) {
	if r.name == nameOf(c.token) && !flag(c.token, "isDerived") {
		return reply{}, refuse(400, "InvalidRequest", "Cannot delete token for current session. Use logout instead")
	}
	return c.normanDelete(c.types["tokens"], r)
}

func (c *call) logout(ref) (reply, error) {
	c.erase(tokens.named(nameOf(c.token)))
	return ok(nil)
}

// mint stores a new token, with the given fields on top of the usual ones.
func (s *Server) mint(prefix, userID string, ttl time.Duration, extra object) object {
	user := s.get(users.named(userID))
	token := mergePatch(object{
		"token": s.issue(), "userId": userID, "ttl": ttl.Milliseconds(), "authProvider": "local",
		"enabled": true, "isDerived": true, "description": "",
		"userPrincipal": fmt.Sprintf(
			"map[displayName:%s loginName:%s me:true metadata:map[name:local://%s] principalType:user provider:local]",
			str(user, "displayName"), str(user, "username"), userID),
	}, extra)
	setLabel(token, "authn.management.cattle.io/token-userId", userID)
	return s.install(tokens.named(prefix+random(5)), token)
}

func bearer(token object) string { return nameOf(token) + ":" + str(token, "token") }

func expiry(token object) time.Time {
	born, _ := time.Parse(time.RFC3339, str(token, "metadata.creationTimestamp"))
	return born.Add(time.Duration(num(token, "ttl")) * time.Millisecond)
}

func (s *Server) expired(token object) bool {
	return num(token, "ttl") > 0 && !s.now().Before(expiry(token))
}
