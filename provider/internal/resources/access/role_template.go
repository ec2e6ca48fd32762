package access

import (
	"context"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// RoleTemplateArgs declares a role template.
type RoleTemplateArgs struct {
	// Name is the name shown in Rancher. It need not be unique, and is not the ID that a binding takes.
	Name string `pulumi:"name,optional" wire:",autoname"`
	// Context is what the role is given in.
	Context string `pulumi:"context,optional" default:"cluster" enum:"cluster,project"`
	// Description says what the role is for.
	Description string `pulumi:"description,optional" wire:",computed"`
	// Rules are what the role allows.
	Rules []Rule `pulumi:"rules,optional" wire:",computed"`
	// RoleTemplateIDs are the role templates whose rules this one inherits.
	RoleTemplateIDs []string `pulumi:"roleTemplateIds,optional" wire:",computed,unordered,nonempty"`
	// DefaultRole gives the role to whoever creates a cluster or a project, as `context` says.
	DefaultRole bool `pulumi:"defaultRole,optional" default:"false"`
	// Locked forbids new bindings to the role. Existing ones keep working.
	Locked bool `pulumi:"locked,optional" default:"false"`
	// Hidden keeps the role out of the lists in Rancher's UI.
	Hidden bool `pulumi:"hidden,optional" default:"false"`
	// External takes the rules from the ClusterRole that is named like the template's ID, in each cluster.
	External bool `pulumi:"external,optional" default:"false"`
	// ExternalRules tells Rancher what an external role allows, so that it can judge who may grant it.
	ExternalRules []Rule `pulumi:"externalRules,optional" wire:",computed"`
	// Administrative marks a cluster role as an administrator's. Rancher stores the mark, and no longer acts on it.
	Administrative bool `pulumi:"administrative,optional" default:"false"`
	engine.Metadata
}

// RoleTemplateState is a role template that exists.
type RoleTemplateState struct {
	RoleTemplateArgs
	// Builtin is true for a role that comes with Rancher.
	Builtin bool `pulumi:"builtin"`
}

type roleTemplateLookup struct {
	// Context is what the role is given in: `cluster` or `project`.
	Context string `pulumi:"context,optional" wire:",computed" enum:"cluster,project"`
}

type (
	roleTemplateView = engine.View[RoleTemplateArgs, RoleTemplateState]
	roleTemplateOp   = engine.Op[RoleTemplateArgs, RoleTemplateState]
)

// RoleTemplate is a set of rights in a cluster or a project. A ClusterRoleTemplateBinding or a
// ProjectRoleTemplateBinding gives it to a user or a group.
//
// Rancher finishes deleting one only when it can reach every cluster. Destroying an imported built-in role
// leaves it in Rancher.
//
// Its ID looks like `rt-abcde`.
var RoleTemplate = engine.Resource[RoleTemplateArgs, RoleTemplateState]{
	Name:     "RoleTemplate",
	API:      managed[RoleTemplateState](roleTemplatesPath, "RoleTemplate"),
	Lookup:   &engine.Lookup{By: []string{"name"}, Optional: []string{"context", "externalRules"}, Extra: roleTemplateLookup{}},
	Validate: validateRoleTemplate,
	FromWire: func(_ *roleTemplateView, role rancher.Object) {
		role["defaultRole"] = role.Bool(creatorDefault(role))
	},
	ToWire: func(v *roleTemplateView, role rancher.Object) error {
		isDefault := role.Bool("defaultRole")
		delete(role, "defaultRole")
		if v.Live != nil {
			role["defaultRole"] = v.Live["defaultRole"] // unchanged, and so not sent
			role[creatorDefault(v.Live)] = false
		}
		role[creatorDefault(role)] = isDefault
		if !role.Bool("external") && len(role.List("externalRules")) == 0 {
			delete(role, "externalRules") // the webhook refuses even an empty list
		}
		return nil
	},
	Delete: func(ctx context.Context, op *roleTemplateOp) error { return removeRole(ctx, op, op.State.Builtin) },
}

// creatorDefault names the field that defaultRole stands for: Rancher has one for each context.
func creatorDefault(role rancher.Object) string {
	if role.String("context") == "project" {
		return "projectCreatorDefault"
	}
	return "clusterCreatorDefault"
}

func validateRoleTemplate(ctx context.Context, c *engine.Check[RoleTemplateArgs]) {
	checkRules(c, "rules", c.Args.Rules)
	checkRules(c, "externalRules", c.Args.ExternalRules)
	checkRoles(ctx, c, inheritedRoles, "roleTemplateIds", c.Args.RoleTemplateIDs)
	if len(c.Args.ExternalRules) > 0 && !c.Args.External && c.Known("external") {
		c.Fail("externalRules", "needs `external: true`")
	}
	if c.Args.Administrative && c.Args.Context == "project" {
		c.Fail("administrative", "is only for a role whose context is cluster")
	}
}
