package access

import (
	"fmt"
	"slices"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/domains/projects"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// This file approximates Rancher's rights. An administrator may do anything. Anyone else is a standard
// user, with the built-in owner, member and read-only roles that they are bound to. Custom roles grant nothing.

func isAdmin(c *core.Call) bool {
	return c.User == core.AdminID || bound(c, kinds.GlobalBindings.All(), "globalRoleName", "admin")
}

// bound reports whether the caller has a binding to one of the roles, or to any role if none is given.
func bound(c *core.Call, bindings kinds.Ref, rolePath string, roles ...string) bool {
	return len(c.Where(bindings, func(o object) bool {
		return o["userName"] == c.User && !tree.Deleting(o) && (roles == nil || slices.Contains(roles, tree.Str(o, rolePath)))
	})) > 0
}

func inCluster(c *core.Call, id string, roles ...string) bool {
	return id != "" && bound(c, kinds.ClusterBindings.At(id, ""), "roleTemplateName", roles...)
}

func inProject(c *core.Call, project object, roles ...string) bool {
	return project != nil && (inCluster(c, tree.NamespaceOf(project), "cluster-owner") ||
		bound(c, kinds.ProjectBindings.At(projects.BackingNamespace(project), ""), "roleTemplateName", roles...))
}

func inAnyProject(c *core.Call, cluster string, roles ...string) bool {
	return len(c.Where(kinds.Projects.At(cluster, ""), func(o object) bool { return inProject(c, o, roles...) })) > 0
}

// checkRights refuses what the caller may not do. As in Rancher, a missing object is 403 too.
func checkRights(c *core.Call, verb string, r kinds.Ref) error {
	if isAdmin(c) || c.Created(r) || mayAsUser(c, verb, r) {
		return nil
	}
	subject, place := r.Kind.Resource(), "at the cluster scope"
	if r.Name != "" {
		subject += fmt.Sprintf(" %q", r.Name)
	}
	if r.Namespace != "" {
		place = fmt.Sprintf("in the namespace %q", r.Namespace)
	}
	return core.Refuse(403, "Forbidden", "%s is forbidden: User %q cannot %s resource %q in API group %q %s",
		subject, c.User, verb, r.Kind.Plural, r.Kind.Group, place).About(r)
}

func mayAsUser(c *core.Call, verb string, r kinds.Ref) bool {
	if allowed, found := c.OwnRule(verb, r); found {
		return allowed
	}
	reads, creates := verb == "get" || verb == "list", verb == "create"
	switch r.Kind {
	case kinds.Features:
		return reads || inCluster(c, kinds.Local, "cluster-owner")
	case kinds.Settings, kinds.NodeDrivers, kinds.ClusterDrivers, roleTemplates, kinds.PodSecurity:
		return reads
	case kinds.Users:
		return verb == "get" && r.Name == c.User
	case kinds.Tokens:
		return c.API == core.Norman && (c.Get(r) == nil || c.Get(r)["userId"] == c.User)
	case kinds.Clusters:
		return creates || inCluster(c, r.Name, "cluster-owner") ||
			reads && r.Name != "" && (inCluster(c, r.Name) || inAnyProject(c, r.Name))
	case kinds.Projects:
		return inCluster(c, r.Namespace, "cluster-owner") || inProject(c, c.Get(r), "project-owner") ||
			reads && inProject(c, c.Get(r)) || creates && inCluster(c, r.Namespace, "cluster-member", "projects-create")
	case kinds.ClusterBindings, kinds.RegistrationTokens, kinds.Nodes, kinds.ProxyConfigs:
		return inCluster(c, r.Namespace, "cluster-owner")
	}
	if creates && r.Cluster == kinds.Local && (r.Kind.Group == kinds.MachineConfigGroup ||
		r.Kind == kinds.Secrets && (r.Namespace == "fleet-default" || r.Namespace == kinds.GlobalData)) {
		return true
	}
	return mayInCluster(c, reads, creates, r)
}

// mayInCluster covers a cluster's own objects, and those in a project's backing namespace.
func mayInCluster(c *core.Call, reads, creates bool, r kinds.Ref) bool {
	writers := []string{"project-owner", "project-member"}
	if reads {
		writers = nil
	}
	if r.Kind.Is(kinds.Everywhere) && inCluster(c, r.Cluster, "cluster-owner") {
		return true
	}
	// The other built-in roles only read charts and apps: Rancher's pkg/data/management/role_data.go.
	if r.Kind.Group == "catalog.cattle.io" && (!reads || r.Kind.Plural == "clusterrepos") {
		return reads && (inCluster(c, r.Cluster, "cluster-member") || inAnyProject(c, r.Cluster))
	}
	if r.Kind == kinds.Namespaces {
		if r.Namespace = r.Name; creates {
			return inAnyProject(c, r.Cluster, writers...)
		}
	}
	home := c.Get(kinds.Project(tree.Annotation(c.Get(kinds.Namespaces.Named(r.Namespace).In(r.Cluster)), core.ProjectKey)))
	if backed := projects.BackedProject(c.Server, r.Namespace); backed != nil && r.Cluster == kinds.Local {
		home = backed
	}
	return inProject(c, home, writers...)
}

// knowsOf reports whether Steve shows the caller a type at all.
func knowsOf(c *core.Call, r kinds.Ref) bool {
	return isAdmin(c) || !r.Kind.Is(kinds.Everywhere) || r.Kind == kinds.Secrets || inCluster(c, r.Cluster) || inAnyProject(c, r.Cluster)
}
