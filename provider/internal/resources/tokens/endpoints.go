package tokens

import (
	"cmp"
	"context"
	"encoding/base64"
	"net"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterref"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterspec"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// Target is a cluster that a kubeconfig leads to.
type Target struct {
	ID, Name string
	Direct   clusterspec.AuthEndpoint
}

// TargetOf describes a cluster from /v3/clusters.
func TargetOf(cluster rancher.Object) Target {
	id := cluster.String("id")
	return Target{ID: id, Name: cmp.Or(cluster.String("name"), id), Direct: shape.FromWire[clusterspec.AuthEndpoint](cluster.Map("localClusterAuthEndpoint"))}
}

// scope is the cluster that a token must be tied to: an authorized endpoint knows no other tokens.
func (t Target) scope() string {
	if t.Direct.Enabled {
		return t.ID
	}
	return ""
}

// endpoints lists the ways to the cluster: through Rancher, then direct. They are named as Rancher names them.
func (t Target) endpoints(ctx context.Context, client rancher.Reader) ([]namedCluster, error) {
	authority, err := setting(ctx, client, "cacerts")
	if err != nil {
		return nil, err
	}
	proxied := newCluster(t.Name, client.URL()+rancher.Path("/k8s/clusters/%s", t.ID), cmp.Or(authority, client.CACerts()))
	switch {
	case !t.Direct.Enabled:
		return []namedCluster{proxied}, nil
	case t.Direct.FQDN != "":
		return []namedCluster{proxied, newCluster(t.Name+"-fqdn", "https://"+t.Direct.FQDN, t.Direct.CACerts)}, nil
	}
	direct, err := t.nodeEndpoints(ctx, client)
	return append([]namedCluster{proxied}, direct...), err
}

func (t Target) nodeEndpoints(ctx context.Context, client rancher.Reader) ([]namedCluster, error) {
	nodes, err := clusterref.Nodes(ctx, client, t.ID)
	nodes = slices.DeleteFunc(nodes, func(node rancher.Object) bool { return !node.Bool("controlPlane") || nodeAddress(node) == "" })
	if len(nodes) == 0 {
		return nil, err
	}
	cluster, err := client.Get(ctx, rancher.ClusterPath(t.ID))
	if err != nil {
		return nil, err
	}
	authority, _ := base64.StdEncoding.DecodeString(cluster.String("caCert")) // Rancher has encoded it
	var endpoints []namedCluster
	for _, node := range nodes {
		name := t.Name + "-" + strings.TrimPrefix(node.String("requestedHostname"), t.Name+"-")
		endpoints = append(endpoints, newCluster(name, "https://"+net.JoinHostPort(nodeAddress(node), "6443"), string(authority)))
	}
	return endpoints, nil
}

func nodeAddress(node rancher.Object) string {
	return cmp.Or(node.String("externalIpAddress"), node.String("ipAddress"))
}
