package clusters

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/domains/access"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// endpoint is one context of a kubeconfig.
type endpoint struct{ name, server, authority string }

// endpointsOf returns a cluster's proxied address, then its authorized one if it has one.
func endpointsOf(s *core.Server, cluster object) []endpoint {
	name := core.DisplayName(cluster)
	all := []endpoint{{name, s.ServerURL() + "/k8s/clusters/" + tree.NameOf(cluster), s.Setting("cacerts")}}
	direct := tree.Child(cluster, "spec.localClusterAuthEndpoint")
	if !tree.Flag(direct, "enabled") {
		return all
	}
	if fqdn := tree.Str(direct, "fqdn"); fqdn != "" {
		return append(all, endpoint{name + "-fqdn", "https://" + fqdn, tree.Str(direct, "caCerts")})
	}
	for _, node := range s.List(kinds.Nodes.At(tree.NameOf(cluster), "")) {
		if tree.Flag(node, "spec.controlPlane") {
			host := strings.TrimPrefix(tree.Str(node, "status.hostname"), name+"-")
			all = append(all, endpoint{name + "-" + host, "https://" + tree.Str(node, "status.ipAddress") + ":6443", s.CACert})
		}
	}
	return all
}

func kubeconfig(user, token, current string, endpoints []endpoint) string {
	var servers, contexts strings.Builder
	for _, e := range endpoints {
		fmt.Fprintf(&servers, "- name: %q\n  cluster:\n    server: %q\n", e.name, e.server)
		if e.authority != "" {
			fmt.Fprintf(&servers, "    certificate-authority-data: %q\n", tree.Encode(e.authority))
		}
		fmt.Fprintf(&contexts, "- name: %q\n  context:\n    user: %q\n    cluster: %[1]q\n", e.name, user)
	}
	return fmt.Sprintf("apiVersion: v1\nkind: Config\nclusters:\n%s\nusers:\n- name: %q\n  user:\n    token: %q\n\n\n"+
		"contexts:\n%s\ncurrent-context: %q\n", &servers, user, token, &contexts, current)
}

func mintForKubeconfig(c *core.Call, ttl time.Duration, scope string) object {
	return access.Mint(c.Server, "kubeconfig-"+c.User, c.User, ttl, object{
		"description": "Kubeconfig token", "clusterName": scope, "metadata": object{"labels": object{access.TokenKindKey: "kubeconfig"}},
	})
}

// generateKubeconfig mints a token on every call. With an authorized endpoint it is scoped to the cluster.
func generateKubeconfig(c *core.Call, r kinds.Ref) (core.Answer, error) {
	cluster, err := c.Fetch("get", r)
	if err != nil {
		return core.Answer{}, err
	}
	name, scope := core.DisplayName(cluster), ""
	if tree.Flag(cluster, "spec.localClusterAuthEndpoint.enabled") {
		scope = r.Name
	}
	token := mintForKubeconfig(c, c.Minutes("kubeconfig-default-token-ttl-minutes"), scope)
	return core.OK(object{
		"type": "generateKubeConfigOutput", "baseType": "generateKubeConfigOutput",
		"config": kubeconfig(name, access.Bearer(token), name, endpointsOf(c.Server, cluster)),
	})
}

// createKubeconfig serves ext.cattle.io. The text is in this answer only, and the token goes with the object.
func createKubeconfig(c *core.Call, o object) (object, error) {
	if access.IsUnknownToTokens(c) { // Rancher 2.14, pkg/ext/stores/kubeconfig/store.go, Create
		return nil, core.Refuse(403, "Forbidden", "error getting request token")
	}
	limit := c.Minutes("kubeconfig-default-token-ttl-minutes")
	ttl := cmp.Or(time.Duration(tree.Num(o, "spec.ttl"))*time.Second, limit)
	if ttl > limit {
		return nil, core.Refuse(400, "BadRequest", "spec.ttl %d exceeds max ttl %d", tree.Num(o, "spec.ttl"), int(limit.Seconds()))
	}
	endpoints, current := []endpoint{{"rancher", c.ServerURL(), c.Setting("cacerts")}}, ""
	for _, id := range tree.Texts(o, "spec.clusters") {
		cluster, err := c.Fetch("get", kinds.Clusters.Named(id))
		if err != nil {
			return nil, core.Refuse(400, "BadRequest", "cluster %s not found", id)
		}
		endpoints = append(endpoints, endpointsOf(c.Server, cluster)...)
		if current == "" || id == tree.Get(o, "spec.currentContext") {
			current = core.DisplayName(cluster)
		}
	}
	if current != "" && c.Since(15) && tree.Get(o, "spec.includeDefaultEntry") == false {
		endpoints = endpoints[1:]
	}
	if c.DryRun() {
		return o, nil
	}
	token := mintForKubeconfig(c, ttl, "")
	tree.Set(o, "spec.ttl", ttl.Seconds())
	tree.Set(o, "status", object{"summary": "Complete", "tokens": []string{tree.NameOf(token)}})
	tree.SetLabel(o, "cattle.io/user-id", c.User)
	o = tree.Clone(c.Ensure(extKubeconfigs.Named("kubeconfig-"+tree.Random(5)), o))
	c.Edit(kinds.Tokens.Named(tree.NameOf(token)), func(token object) { tree.OwnedBy(o, token) })
	tree.Set(o, "status.value", kubeconfig("rancher", access.Bearer(token), cmp.Or(current, "rancher"), endpoints))
	return o, nil
}

func ownsKubeconfig(c *core.Call, _ string, r kinds.Ref) bool {
	return c.Get(r) == nil || tree.Label(c.Get(r), "cattle.io/user-id") == c.User
}
