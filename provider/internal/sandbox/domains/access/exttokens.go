package access

import (
	"strings"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

const (
	extPrefix = "ext/"
	userIDKey = "cattle.io/user-id"
)

var (
	extTokens = kinds.New("ext.cattle.io/v1", "Token", 0)
	// extSecrets holds each ext token's secret, which no read shows.
	extSecrets = core.StateByName[string]()
)

// extTokenController follows Rancher, pkg/ext/stores/tokens/tokens.go.
func extTokenController() core.Controller {
	return core.Controller{Create: createExtToken, Allows: func(c *core.Call, _ string, r kinds.Ref) bool {
		return c.Get(r) == nil || tree.Label(c.Get(r), userIDKey) == c.User
	}}
}

func createExtToken(c *core.Call, o object) (object, error) {
	tree.Set(o, "spec.ttl", granted(c, time.Duration(tree.Num(o, "spec.ttl"))*time.Millisecond).Milliseconds())
	tree.Set(o, "spec.userID", c.User)
	tree.SetLabel(o, userIDKey, c.User)
	if !c.Since(13) {
		delete(tree.Child(o, "spec"), "clusterName")
	}
	if c.DryRun() {
		return o, nil
	}
	name, secret := "token-"+tree.Random(5), c.Issue()
	extSecrets(c.Server)[name] = secret
	o = tree.Clone(c.Ensure(extTokens.Named(name), o))
	tree.Set(o, "status.value", secret)
	if c.Since(13) {
		tree.Set(o, "status.bearerToken", extPrefix+name+":"+secret)
	}
	return o, nil
}

// tokenNamed finds a token of either kind, in the form of a v3 one (Rancher, pkg/auth/requests/authenticate.go).
func tokenNamed(s *core.Server, name string) object {
	short, isExt := strings.CutPrefix(name, extPrefix)
	if !isExt {
		return s.Get(kinds.Tokens.Named(name))
	}
	o := s.Get(extTokens.Named(short))
	if o == nil {
		return nil
	}
	return object{
		"metadata": object{"name": name, "creationTimestamp": tree.Get(o, "metadata.creationTimestamp")},
		"token":    extSecrets(s)[short], "userId": tree.Get(o, "spec.userID"), "ttl": tree.Get(o, "spec.ttl"),
		"enabled": tree.Get(o, "spec.enabled"), "clusterName": tree.Get(o, "spec.clusterName"), "isDerived": true, "authProvider": kinds.Local,
	}
}

// IsUnknownToTokens reports a caller whom Rancher's token code does not find: before 2.15, one with an ext token.
func IsUnknownToTokens(c *core.Call) bool {
	return !c.Since(15) && strings.HasPrefix(tree.NameOf(c.Token), extPrefix)
}

// refuseExtCaller is how /v3/tokens answers such a caller (Rancher 2.14, pkg/auth/tokens/manager.go, GetToken and its callers).
func refuseExtCaller(c *core.Call) error {
	if c.API != core.Norman || len(c.Path) < 2 || !strings.EqualFold(c.Path[1], "tokens") || !IsUnknownToTokens(c) {
		return nil
	}
	const message = "failed to retrieve auth token, error: invalid resource name"
	if c.Method == "GET" && len(c.Path) > 2 {
		return core.Refuse(500, "ServerError", message)
	}
	return core.Refuse(401, "Unauthorized", message)
}
