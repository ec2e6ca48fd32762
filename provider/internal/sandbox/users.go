package sandbox

import (
	"strconv"
	"unicode/utf8"
)

// adminID is the ID of the user admin.
const adminID = "user-admin"

func userType() *normanType {
	return &normanType{
		name: "user", kind: users, prefix: "u-",
		paths: map[string]string{"name": "displayName", "conditions": "status.conditions", "password": "", "me": ""},
		read:  func(c *call, o, v object) { v["me"] = nameOf(o) == c.user },
		owns: func(c *call, o object) bool {
			return c.query.Get("me") != "true" || nameOf(o) == c.user
		},
		write: (*call).writeUser,
		actions: map[string]func(*call, ref) (reply, error){
			"setpassword": (*call).setPassword, "changepassword": (*call).changePassword,
		},
	}
}

func userController() controller {
	return controller{
		finalizer: "controller.cattle.io/mgmt-auth-users-controller",
		admit: func(_ *Server, w *write) error {
			if old := str(w.old, "username"); old != "" && old != w.obj["username"] {
				return denied(users, "user.username: Invalid value: %q: field is immutable", str(w.obj, "username"))
			}
			return nil
		},
		removed: func(s *Server, r ref, _ object) {
			delete(s.passwords, r.name)
			s.eraseWhere(tokens.all(), has("userId", r.name))
			for _, bindings := range []*kind{globalBindings, clusterBindings, projectBindings} {
				s.eraseWhere(bindings.all(), has("userName", r.name))
			}
		},
	}
}

func (c *call) writeUser(in object, w *write) error {
	if w.old != nil {
		if w.name == c.user && in["enabled"] == false {
			return refuse(422, "InvalidAction", "You cannot deactivate yourself")
		}
		return nil
	}
	if err := c.authorize("create", w.ref); err != nil {
		return err
	}
	if c.userNamed(str(in, "username")) != nil {
		return badField("NotUnique", "username", "Username is already in use.")
	}
	if in["password"] != nil {
		if err := c.checkPassword(str(in, "username"), str(in, "password")); err != nil {
			return err
		}
	}
	id := "u-" + random(5)
	c.passwords[id] = str(in, "password")
	set(w.obj, "metadata.name", id)
	set(w.obj, "principalIds", append(texts(in, "principalIds"), "local://"+id))
	fill(w.obj, "description", "")
	annotate(w.obj, "lifecycle.cattle.io/create.mgmt-auth-users-controller", "true")
	c.satisfy(w.obj, "InitialRolesPopulated")
	return nil
}

func (s *Server) userNamed(username string) object {
	if found := s.where(users.all(), has("username", username)); username != "" && len(found) > 0 {
		return found[0]
	}
	return nil
}

func (s *Server) checkPassword(username, password string) error {
	if least, _ := strconv.Atoi(s.setting("password-min-length")); utf8.RuneCountInString(password) < least {
		return refuse(422, "InvalidBodyContent", "Password must be at least %d characters", least)
	}
	if password == username {
		return refuse(422, "InvalidBodyContent", "Password cannot be the same as username")
	}
	return nil
}

func (c *call) setPassword(r ref) (reply, error) {
	if _, err := c.fetch("update", r); err != nil {
		return reply{}, err
	}
	if err := c.storePassword(r.name); err != nil {
		return reply{}, err
	}
	return c.show(c.types["users"], r)
}

func (c *call) changePassword(ref) (reply, error) {
	switch c.passwords[c.user] {
	case c.body["newPassword"]:
		return reply{}, refuse(422, "InvalidBodyContent", "The new password must not be the same as the current password")
	case c.body["currentPassword"]:
		err := c.storePassword(c.user)
		if err == nil {
			c.edit(settings.named("first-login"), func(o object) { o["value"] = "false" })
		}
		return reply{status: 200}, err
	}
	return reply{}, refuse(422, "InvalidBodyContent", "invalid current password")
}

func (c *call) storePassword(id string) error {
	password := str(c.body, "newPassword")
	if err := c.checkPassword(str(c.get(users.named(id)), "username"), password); err != nil {
		return err
	}
	c.passwords[id] = password
	c.edit(users.named(id), func(o object) { o["mustChangePassword"] = false })
	return nil
}

// addUser stores a local user with global roles, and returns an API token of theirs.
func (s *Server) addUser(id string, user object, password string, roles ...string) string {
	s.install(users.named(id), mergePatch(object{
		"description": "", "enabled": true, "principalIds": []string{"local://" + id},
	}, user))
	s.passwords[id] = password
	for _, role := range roles {
		s.install(globalBindings.named("grb-"+id+"-"+role), object{
			"metadata": object{"labels": child(user, "metadata.labels")}, "userName": id, "globalRoleName": role,
		})
	}
	return bearer(s.mint("token-", id, 0, object{"description": "sandbox"}))
}
