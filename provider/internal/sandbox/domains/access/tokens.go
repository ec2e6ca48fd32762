package access

import (
	"fmt"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// TokenKindKey is the label that tells a session's token from a kubeconfig's.
const TokenKindKey = "authn.management.cattle.io/kind"

func tokenType() *core.NormanType {
	return &core.NormanType{
		Name: "token", Kind: kinds.Tokens, Paths: map[string]string{"clusterId": "clusterName", "token": ""},
		Owns: func(c *core.Call, o object) bool { return o["userId"] == c.User },
		Read: func(c *core.Call, o, v object) {
			v["current"], v["expired"], v["expiresAt"] = tree.NameOf(o) == tree.NameOf(c.Token), expired(c.Server, o), ""
			if tree.Num(o, "ttl") > 0 {
				v["expiresAt"] = expiry(o).Format(time.RFC3339)
			}
		},
		Post:    createToken,
		Put:     func(c *core.Call, _ kinds.Ref) (core.Answer, error) { return core.Answer{}, core.NotAllowed(c.Method) },
		Remove:  deleteToken,
		Actions: map[string]func(*core.Call, kinds.Ref) (core.Answer, error){"logout": logout},
	}
}

// granted caps a lifetime without a word.
func granted(c *core.Call, ttl time.Duration) time.Duration {
	if limit := c.Minutes("auth-token-max-ttl-minutes"); limit > 0 && (ttl <= 0 || ttl > limit) {
		return limit
	}
	return ttl
}

// createToken ignores labels, annotations and userId.
func createToken(c *core.Call) (core.Answer, error) {
	ttl := granted(c, time.Duration(tree.Num(c.Body, "ttl"))*time.Millisecond)
	token := Mint(c.Server, "token-", c.User, ttl, object{
		"description": tree.Str(c.Body, "description"), "clusterName": tree.Str(c.Body, "clusterId"),
	})
	v := c.View(c.Type("token"), token)
	v["token"], v["expiresAt"] = Bearer(token), ""
	return core.Created(v)
}

func deleteToken(c *core.Call, r kinds.Ref) (core.Answer, error) {
	if r.Name == tree.NameOf(c.Token) && !tree.Flag(c.Token, "isDerived") {
		return core.Answer{}, core.Refuse(400, "InvalidRequest", "Cannot delete token for current session. Use logout instead")
	}
	return c.NormanDelete(c.Type("token"), r)
}

func logout(c *core.Call, _ kinds.Ref) (core.Answer, error) {
	c.Erase(kinds.Tokens.Named(tree.NameOf(c.Token)))
	return core.OK(nil)
}

// Mint stores a new token, with the given fields on top of the usual ones.
func Mint(s *core.Server, prefix, userID string, ttl time.Duration, extra tree.Object) tree.Object {
	user := s.Get(kinds.Users.Named(userID))
	token := tree.MergePatch(object{
		"token": s.Issue(), "userId": userID, "ttl": ttl.Milliseconds(), "authProvider": "local",
		"enabled": true, "isDerived": true, "description": "",
		"userPrincipal": fmt.Sprintf(
			"map[displayName:%s loginName:%s me:true metadata:map[name:local://%s] principalType:user provider:local]",
			tree.Str(user, "displayName"), tree.Str(user, "username"), userID),
	}, extra)
	tree.SetLabel(token, "authn.management.cattle.io/token-userId", userID)
	return s.Install(kinds.Tokens.Named(prefix+tree.Random(5)), token)
}

// Bearer returns a token as a client sends it.
func Bearer(token tree.Object) string { return tree.NameOf(token) + ":" + tree.Str(token, "token") }

func expiry(token object) time.Time {
	born, _ := time.Parse(time.RFC3339, tree.Str(token, "metadata.creationTimestamp"))
	return born.Add(time.Duration(tree.Num(token, "ttl")) * time.Millisecond)
}

func expired(s *core.Server, token object) bool {
	return tree.Num(token, "ttl") > 0 && !s.Now().Before(expiry(token))
}
