package access

import (
	"regexp"
	"slices"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

const localPrincipal = "local://"

var principalForm = regexp.MustCompile(`^\s*\w+://.`)

// Subject is who a binding is for: one user or one group.
type Subject struct {
	// UserID is the ID of a user that Rancher knows, such as a User's `id`.
	UserID string `pulumi:"userId,optional" provider:"replaceOnChanges" wire:",computed"`
	// UserPrincipalID names a user of an authentication provider, such as `okta_user://alice`, who need not
	// have logged in yet. `getPrincipal` finds it.
	UserPrincipalID string `pulumi:"userPrincipalId,optional" provider:"replaceOnChanges" wire:",computed" implied:"local://${userId}"`
	// GroupPrincipalID names a group of an authentication provider, such as `okta_group://admins`.
	// `getPrincipal` finds it.
	GroupPrincipalID string `pulumi:"groupPrincipalId,optional" provider:"replaceOnChanges" wire:",computed"`
}

func (s Subject) isUser() bool { return s.UserID != "" || s.UserPrincipalID != "" }

// checkSubject wants a user or a group, which may be given by ID and by principal at once, as in an import.
func checkSubject[A any](c *engine.Check[A], subject Subject, groupID string) {
	switch isGroup := subject.GroupPrincipalID != "" || groupID != ""; {
	case subject.isUser() && groupID != "":
		c.Fail("groupId", "a binding is for a user or for a group, not both")
	case subject.isUser() && isGroup:
		c.Fail("groupPrincipalId", "a binding is for a user or for a group, not both")
	case !subject.isUser() && !isGroup && c.Known("userId", "userPrincipalId", "groupId", "groupPrincipalId"):
		c.Fail("userId", "one of userId, userPrincipalId and groupPrincipalId is required")
	}
	checkPrincipal(c, "userPrincipalId", subject.UserPrincipalID)
	checkPrincipal(c, "groupPrincipalId", subject.GroupPrincipalID)
}

func checkPrincipal[A any](c *engine.Check[A], path, id string) {
	if id != "" && !principalForm.MatchString(id) && c.Changed(path) {
		c.Warn(path, "%q will match nobody: a principal's ID reads like okta_group://admins, and getPrincipal finds it", id)
	}
}

// planSubject sees no change in a local user who is now named the other way. Rancher fills in both
// spellings, but only after the state was written.
func planSubject[A, S any](plan *engine.Plan[A, S], next, live Subject) {
	unchanged := map[string]bool{
		"userPrincipalId": live.UserID != "" && next.UserPrincipalID == localPrincipal+live.UserID,
		"userId":          next.UserID != "" && live.UserPrincipalID == localPrincipal+next.UserID,
	}
	plan.Changes = slices.DeleteFunc(plan.Changes, func(change shape.Change) bool {
		return change.Edit == shape.Added && unchanged[shape.PathText(change.Path)]
	})
}
