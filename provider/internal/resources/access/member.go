package access

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// Member declares who has which role in a cluster or a project.
type Member struct {
	// RoleTemplateID is a RoleTemplate's `id`, or a built-in role: `cluster-owner` or `cluster-member` in a
	// cluster, and `project-owner`, `project-member` or `read-only` in a project, among others.
	RoleTemplateID string `pulumi:"roleTemplateId" provider:"replaceOnChanges"`
	// GroupID is the ID of a group that Rancher itself keeps. For a group of an authentication provider, use
	// `groupPrincipalId`.
	GroupID string `pulumi:"groupId,optional" provider:"replaceOnChanges" wire:",computed"`
	// Name is the binding's own name: lower-case letters, digits and hyphens.
	Name string `pulumi:"name,optional" provider:"replaceOnChanges" wire:",autoname,dnslabel"`
	Subject
	engine.Metadata
}

func (m Member) member() Member { return m }

type hasMember interface{ member() Member }

// memberBinding declares a binding within the cluster or project that the property scope names.
func memberBinding[A hasMember](kind, collection, scope string, roles roleKind) engine.Resource[A, A] {
	return engine.Resource[A, A]{
		Name:   kind,
		API:    managed[A](collection, kind),
		Unique: []string{scope, "name"},
		Lookup: &engine.Lookup{By: []string{scope, "name"}, Optional: []string{"roleTemplateId"}},
		Validate: func(ctx context.Context, c *engine.Check[A]) {
			member := c.Args.member()
			checkSubject(c, member.Subject, member.GroupID)
			checkProvider(ctx, c, member.Subject)
			checkRole(ctx, c, roles, "roleTemplateId", member.RoleTemplateID)
		},
		Plan: func(plan *engine.Plan[A, A]) {
			next, live := plan.Args.member(), plan.State.member()
			planSubject(plan, next.Subject, live.Subject)
			// Rancher refuses a second binding of the same subject to the same role, whatever its name.
			plan.DeleteFirst = !plan.Changed(scope, "roleTemplateId") &&
				plan.Known("userId", "userPrincipalId", "groupId", "groupPrincipalId") && next.mayBe(live)
		},
		Needs: []engine.Need[A, A]{{
			Refused: func(ctx context.Context, v *engine.View[A, A], err error, _ time.Duration) (await.Status, error) {
				return await.Status{}, explainDuplicate(ctx, v, kind, scope, err)
			},
		}},
		Create: func(ctx context.Context, op *engine.Op[A, A]) error { return createMember(ctx, op, kind, scope) },
		Finish: func(ctx context.Context, op *engine.Op[A, A]) error {
			warnWithoutProvider(ctx, op, op.Args.member().Subject)
			return nil
		},
	}
}

func (m Member) spellings() []string {
	return []string{m.UserID, m.UserPrincipalID, m.GroupID, m.GroupPrincipalID}
}

// mayBe reports whether nothing shows the two subjects to be different ones.
func (m Member) mayBe(other Member) bool {
	return m.isUser() == other.isUser() && slices.EqualFunc(m.spellings(), other.spellings(), func(a, b string) bool {
		return a == "" || b == "" || a == b
	})
}

// explainDuplicate names the binding that already says what a refused one would have said.
func explainDuplicate[A hasMember](ctx context.Context, v *engine.View[A, A], kind, scope string, refusal error) error {
	if rancher.StatusOf(refusal) != http.StatusConflict || !strings.Contains(refusal.Error(), "duplicate") {
		return refusal
	}
	wanted, place := v.Args.member(), v.Input(scope).AsString()
	bindings, _ := v.Client.List(ctx, rancher.Query(v.API().CollectionPath(), url.Values{scope: {place}})) // the refusal can stand alone
	for _, binding := range bindings {
		if rival := shape.FromWire[Member](binding); rival.RoleTemplateID == wanted.RoleTemplateID && rival.mayBe(wanted) {
			return fmt.Errorf("%w\nThe binding %s already gives this member the role. To manage it, run: pulumi import %s NAME %s",
				refusal, rival.Name, engine.Token(kind), engine.ShellQuote(binding.String("id")))
		}
	}
	return refusal
}
