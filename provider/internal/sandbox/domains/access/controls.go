package access

import (
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// User is a local user that [Controls.AddUser] made.
type User struct {
	ID       string `json:"id"`
	Password string `json:"password"`
	Token    string `json:"token"`
}

// Controls set up users.
type Controls struct{ Sandbox *core.Server }

// AddUser makes a standard user.
func (c Controls) AddUser(username string) (u User) {
	c.Sandbox.Locked(func() {
		u = User{ID: "u-" + tree.Random(5), Password: c.Sandbox.Issue()}
		u.Token = addUser(c.Sandbox, u.ID, object{"username": username, "displayName": username}, u.Password, "user")
	})
	return u
}

func httpControls(s *core.Server) map[string]core.Control {
	return map[string]core.Control{
		"POST users": func(name string, _ []byte) (core.Answer, error) { return core.Created(Controls{s}.AddUser(name)) },
	}
}
