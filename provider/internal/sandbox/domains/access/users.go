package access

import (
	"strconv"
	"unicode/utf8"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// passwords holds each local user's password, by ID.
var passwords = core.StateByName[string]()

func userType() *core.NormanType {
	return &core.NormanType{
		Name: "user", Kind: kinds.Users, Prefix: "u-",
		Paths: map[string]string{"name": "displayName", "conditions": "status.conditions", "password": "", "me": ""},
		Read:  func(c *core.Call, o, v object) { v["me"] = tree.NameOf(o) == c.User },
		Owns: func(c *core.Call, o object) bool {
			return c.Query.Get("me") != "true" || tree.NameOf(o) == c.User
		},
		Write: writeUser,
		Actions: map[string]func(*core.Call, kinds.Ref) (core.Answer, error){
			"setpassword": setPassword, "changepassword": changePassword,
		},
	}
}

func userController() core.Controller {
	return core.Controller{
		Finalizers: []string{"controller.cattle.io/mgmt-auth-users-controller"},
		Admit: func(_ *core.Server, w *core.Write) error {
			if old := tree.Str(w.Old, "username"); old != "" && old != w.Obj["username"] {
				return core.Denied(kinds.Users, "user.username: Invalid value: %q: field is immutable", tree.Str(w.Obj, "username"))
			}
			return nil
		},
		Removed: func(s *core.Server, r kinds.Ref, _ object) {
			delete(passwords(s), r.Name)
			s.EraseWhere(kinds.Tokens.All(), tree.Has("userId", r.Name))
			for _, bindings := range []*kinds.Kind{kinds.GlobalBindings, kinds.ClusterBindings, kinds.ProjectBindings} {
				s.EraseWhere(bindings.All(), tree.Has("userName", r.Name))
			}
		},
	}
}

func writeUser(c *core.Call, in object, w *core.Write) error {
	if w.Old != nil {
		if w.Name == c.User && in["enabled"] == false {
			return core.Refuse(422, "InvalidAction", "You cannot deactivate yourself")
		}
		return nil
	}
	if err := c.Authorize("create", w.Ref); err != nil {
		return err
	}
	if userNamed(c.Server, tree.Str(in, "username")) != nil {
		return core.BadField("NotUnique", "username", "Username is already in use.")
	}
	if in["password"] != nil {
		if err := checkPassword(c.Server, tree.Str(in, "username"), tree.Str(in, "password")); err != nil {
			return err
		}
	}
	id := "u-" + tree.Random(5)
	passwords(c.Server)[id] = tree.Str(in, "password")
	tree.Set(w.Obj, "metadata.name", id)
	tree.Set(w.Obj, "principalIds", append(tree.Texts(in, "principalIds"), "local://"+id))
	tree.Fill(w.Obj, "description", "")
	tree.Annotate(w.Obj, "lifecycle.cattle.io/create.mgmt-auth-users-controller", "true")
	c.Satisfy(w.Obj, "InitialRolesPopulated")
	return nil
}

func userNamed(s *core.Server, username string) object {
	if found := s.Where(kinds.Users.All(), tree.Has("username", username)); username != "" && len(found) > 0 {
		return found[0]
	}
	return nil
}

func checkPassword(s *core.Server, username, password string) error {
	if least, _ := strconv.Atoi(s.Setting("password-min-length")); utf8.RuneCountInString(password) < least {
		return core.Refuse(422, "InvalidBodyContent", "Password must be at least %d characters", least)
	}
	if password == username {
		return core.Refuse(422, "InvalidBodyContent", "Password cannot be the same as username")
	}
	return nil
}

func setPassword(c *core.Call, r kinds.Ref) (core.Answer, error) {
	if _, err := c.Fetch("update", r); err != nil {
		return core.Answer{}, err
	}
	if err := storePassword(c, r.Name); err != nil {
		return core.Answer{}, err
	}
	return c.Show(c.Type("user"), r)
}

func changePassword(c *core.Call, _ kinds.Ref) (core.Answer, error) {
	switch passwords(c.Server)[c.User] {
	case c.Body["newPassword"]:
		return core.Answer{}, core.Refuse(422, "InvalidBodyContent", "The new password must not be the same as the current password")
	case c.Body["currentPassword"]:
		err := storePassword(c, c.User)
		if err == nil {
			c.Edit(kinds.Settings.Named("first-login"), func(o object) { o["value"] = "false" })
		}
		return core.Answer{Status: 200}, err
	}
	return core.Answer{}, core.Refuse(422, "InvalidBodyContent", "invalid current password")
}

func storePassword(c *core.Call, id string) error {
	password := tree.Str(c.Body, "newPassword")
	if err := checkPassword(c.Server, tree.Str(c.Get(kinds.Users.Named(id)), "username"), password); err != nil {
		return err
	}
	passwords(c.Server)[id] = password
	c.Edit(kinds.Users.Named(id), func(o object) { o["mustChangePassword"] = false })
	return nil
}

// addUser stores a local user with global roles, and returns an API token of theirs.
func addUser(s *core.Server, id string, user object, password string, roles ...string) string {
	s.Install(kinds.Users.Named(id), tree.MergePatch(object{
		"description": "", "enabled": true, "principalIds": []string{"local://" + id},
	}, user))
	passwords(s)[id] = password
	for _, role := range roles {
		s.Install(kinds.GlobalBindings.Named("grb-"+id+"-"+role), object{
			"metadata": object{"labels": tree.Child(user, "metadata.labels")}, "userName": id, "globalRoleName": role,
		})
	}
	return Bearer(Mint(s, "token-", id, 0, object{"description": "sandbox"}))
}

func seedAdmin(s *core.Server) {
	s.AdminPassword = s.IssueOfLength(20)
	s.AdminToken = addUser(s, core.AdminID, object{
		"username": "admin", "displayName": "Default Admin", "mustChangePassword": s.Options.FirstLogin,
		"metadata": object{"labels": object{"authz.management.cattle.io/bootstrapping": "admin-user"}},
	}, s.AdminPassword, "admin")
}
