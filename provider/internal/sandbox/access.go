package sandbox

import (
	"fmt"
	"slices"
)

// This file approximates Rancher's rights. An administrator may do anything. Anyone else is a standard
// user, with the built-in owner, member and read-only roles that they are bound to. Custom roles grant nothing.

// grant is a creator's right to their own object.
type grant struct {
	user string
	ref
}

// grantCreator lets a standard user at their new object after the settle time. Until then it is 403.
func (s *Server) grantCreator(w *write) {
	if w.old == nil && w.user != "" && w.user != adminID {
		s.later(func() { s.granted[grant{w.user, w.ref}] = true })
	}
}

func (c *call) isAdmin() bool {
	return c.user == adminID || c.bound(globalBindings.all(), "globalRoleName", "admin")
}

// bound reports whether the caller has a binding to one of the roles, or to any role if none is given.
func (c *call) bound(bindings ref, rolePath string, roles ...string) bool {
	return len(c.where(bindings, func(o object) bool {
		return o["userName"] == c.user && !deleting(o) && (roles == nil || slices.Contains(roles, str(o, rolePath)))
	})) > 0
}

func (c *call) inCluster(id string, roles ...string) bool {
	return id != "" && c.bound(clusterBindings.at(id, ""), "roleTemplateName", roles...)
}

func (c *call) inProject(project object, roles ...string) bool {
	return project != nil && (c.inCluster(namespaceOf(project), "cluster-owner") ||
		c.bound(projectBindings.at(backingNamespace(project), ""), "roleTemplateName", roles...))
}

func (c *call) inAnyProject(cluster string, roles ...string) bool {
	return len(c.where(projects.at(cluster, ""), func(o object) bool { return c.inProject(o, roles...) })) > 0
}

// authorize refuses what the caller may not do. As in Rancher, a missing object is 403 too.
func (c *call) authorize(verb string, r ref) error {
	if c.isAdmin() || c.granted[grant{c.user, r}] || c.mayAsUser(verb, r) {
		return nil
	}
	subject, place := r.kind.resource(), "at the cluster scope"
	if r.name != "" {
		subject += fmt.Sprintf(" %q", r.name)
	}
	if r.namespace != "" {
		place = fmt.Sprintf("in the namespace %q", r.namespace)
	}
	return refuse(403, "Forbidden", "%s is forbidden: User %q cannot %s resource %q in API group %q %s",
		subject, c.user, verb, r.kind.plural, r.kind.group, place).about(r)
}

func (c *call) mayAsUser(verb string, r ref) bool {
	reads, creates := verb == "get" || verb == "list", verb == "create"
	switch r.kind {
	case features:
		return reads || c.inCluster(local, "cluster-owner")
	case settings, nodeDrivers, clusterDrivers, roleTemplates, podSecurity:
		return reads
	case users:
		return verb == "get" && r.name == c.user
	case tokens:
		return c.api == norman && (c.get(r) == nil || c.get(r)["userId"] == c.user)
	case extKubeconfigs:
		return c.get(r) == nil || label(c.get(r), "cattle.io/user-id") == c.user
	case clusters:
		return creates || c.inCluster(r.name, "cluster-owner") ||
			reads && r.name != "" && (c.inCluster(r.name) || c.inAnyProject(r.name))
	case projects:
		return c.inCluster(r.namespace, "cluster-owner") || c.inProject(c.get(r), "project-owner") ||
			reads && c.inProject(c.get(r)) || creates && c.inCluster(r.namespace, "cluster-member", "projects-create")
	case clusterBindings, registrationTokens, nodes, proxyConfigs:
		return c.inCluster(r.namespace, "cluster-owner")
	case etcdSnapshots, machineDeployments:
		return verb == "get" && c.granted[grant{c.user, clustersV2.at(r.namespace, str(c.get(r), "spec.clusterName"))}]
	case clustersV2, controlPlanes:
		return creates && r.kind == clustersV2 || c.granted[grant{c.user, clustersV2.at(r.namespace, r.name)}]
	}
	if creates && r.cluster == local && (r.kind.group == machineConfigGroup ||
		r.kind == secrets && (r.namespace == "fleet-default" || r.namespace == globalData)) {
		return true
	}
	return c.mayInCluster(reads, creates, r)
}

// mayInCluster covers a cluster's own objects, and those in a project's backing namespace.
func (c *call) mayInCluster(reads, creates bool, r ref) bool {
	writers := []string{"project-owner", "project-member"}
	if reads {
		writers = nil
	}
	if r.kind.is(everywhere) && c.inCluster(r.cluster, "cluster-owner") {
		return true
	}
	if r.kind == namespaces {
		if r.namespace = r.name; creates {
			return c.inAnyProject(r.cluster, writers...)
		}
	}
	home := c.get(projectRef(annotation(c.get(namespaces.named(r.namespace).in(r.cluster)), projectKey)))
	if backed := c.backedProject(r.namespace); backed != nil && r.cluster == local {
		home = backed
	}
	return c.inProject(home, writers...)
}

// knowsOf reports whether Steve shows the caller a type at all.
func (c *call) knowsOf(r ref) bool {
	return c.isAdmin() || !r.kind.is(everywhere) || r.kind == secrets || c.inCluster(r.cluster) || c.inAnyProject(r.cluster)
}
