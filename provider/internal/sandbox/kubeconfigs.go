package sandbox

import (
	"cmp"
	"fmt"
	"strings"
	"time"
)

// endpoint is one context of a kubeconfig.
type endpoint struct{ name, server, authority string }

// endpoints returns a cluster's proxied address, then its authorized one if it has one.
func (s *Server) endpoints(cluster object) []endpoint {
	name := displayName(cluster)
	all := []endpoint{{name, s.serverURL() + "/k8s/clusters/" + nameOf(cluster), s.setting("cacerts")}}
	direct := child(cluster, "spec.localClusterAuthEndpoint")
	if !flag(direct, "enabled") {
		return all
	}
	if fqdn := str(direct, "fqdn"); fqdn != "" {
		return append(all, endpoint{name + "-fqdn", "https://" + fqdn, str(direct, "caCerts")})
	}
	for _, node := range s.list(nodes.at(nameOf(cluster), "")) {
		if flag(node, "spec.controlPlane") {
			host := strings.TrimPrefix(str(node, "status.hostname"), name+"-")
			all = append(all, endpoint{name + "-" + host, "https://" + str(node, "status.ipAddress") + ":6443", s.CACert})
		}
	}
	return all
}

func (s *Server) serverURL() string { return cmp.Or(s.setting("server-url"), s.origin) }

func kubeconfig(user, token, current string, endpoints []endpoint) string {
	var servers, contexts strings.Builder
	for _, e := range endpoints {
		fmt.Fprintf(&servers, "- name: %q\n  cluster:\n    server: %q\n", e.name, e.server)
		if e.authority != "" {
			fmt.Fprintf(&servers, "    certificate-authority-data: %q\n", encode(e.authority))
		}
		fmt.Fprintf(&contexts, "- name: %q\n  context:\n    user: %q\n    cluster: %[1]q\n", e.name, user)
	}
	return fmt.Sprintf("apiVersion: v1\nkind: Config\nclusters:\n%s\nusers:\n- name: %q\n  user:\n    token: %q\n\n\n"+
		"contexts:\n%s\ncurrent-context: %q\n", &servers, user, token, &contexts, current)
}

func (c *call) mintForKubeconfig(ttl time.Duration, scope string) object {
	return c.mint("kubeconfig-"+c.user, c.user, ttl, object{
		"description": "Kubeconfig token", "clusterName": scope, "metadata": object{"labels": object{tokenKindKey: "kubeconfig"}},
	})
}

// generateKubeconfig mints a token on every call. With an authorized endpoint it is scoped to the cluster.
func (c *call) generateKubeconfig(r ref) (reply, error) {
	cluster, err := c.fetch("get", r)
	if err != nil {
		return reply{}, err
	}
	name, scope := displayName(cluster), ""
	if flag(cluster, "spec.localClusterAuthEndpoint.enabled") {
		scope = r.name
	}
	token := c.mintForKubeconfig(c.minutes("kubeconfig-default-token-ttl-minutes"), scope)
	return ok(object{
		"type": "generateKubeConfigOutput", "baseType": "generateKubeConfigOutput",
		"config": kubeconfig(name, bearer(token), name, c.endpoints(cluster)),
	})
}

// createKubeconfig serves ext.cattle.io. The text is in this answer only, and the token goes with the object.
func (c *call) createKubeconfig(o object) (object, error) {
	limit := c.minutes("kubeconfig-default-token-ttl-minutes")
	ttl := cmp.Or(time.Duration(num(o, "spec.ttl"))*time.Second, limit)
	if ttl > limit {
		return nil, refuse(400, "BadRequest", "spec.ttl %d exceeds max ttl %d", num(o, "spec.ttl"), int(limit.Seconds()))
	}
	endpoints, current := []endpoint{{"rancher", c.serverURL(), c.setting("cacerts")}}, ""
	for _, id := range texts(o, "spec.clusters") {
		cluster, err := c.fetch("get", clusters.named(id))
		if err != nil {
			return nil, refuse(400, "BadRequest", "cluster %s not found", id)
		}
		endpoints = append(endpoints, c.endpoints(cluster)...)
		if current == "" || id == get(o, "spec.currentContext") {
			current = displayName(cluster)
		}
	}
	if current != "" && c.since(15) && get(o, "spec.includeDefaultEntry") == false {
		endpoints = endpoints[1:]
	}
	if c.dryRun() {
		return o, nil
	}
	token := c.mintForKubeconfig(ttl, "")
	set(o, "spec.ttl", ttl.Seconds())
	set(o, "status", object{"summary": "Complete", "tokens": []string{nameOf(token)}})
	setLabel(o, "cattle.io/user-id", c.user)
	o = clone(c.ensure(extKubeconfigs.named("kubeconfig-"+random(5)), o))
	c.edit(tokens.named(nameOf(token)), func(token object) { ownedBy(o, token) })
	set(o, "status.value", kubeconfig("rancher", bearer(token), cmp.Or(current, "rancher"), endpoints))
	return o, nil
}
