// Package clusterref finds the objects that make up a cluster, for the resources that refer to one.
package clusterref

import (
	"context"
	"fmt"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// GetManagementCluster reads a cluster from /v3/clusters by its ID there, or by the ID of its ClusterV2.
func GetManagementCluster(ctx context.Context, client rancher.Reader, id string) (rancher.Object, error) {
	id = strings.TrimSpace(id)
	if namespace, name, isV2 := strings.Cut(id, "/"); isV2 {
		cluster, err := client.Get(ctx, Provisioned(namespace, name).ObjectPath())
		if err != nil {
			return nil, err
		}
		if id = cluster.String("status", "clusterName"); id == "" {
			return nil, fmt.Errorf("the cluster %s/%s has not been set up yet", namespace, name)
		}
	}
	return client.Get(ctx, rancher.ClusterPath(id))
}

// GetProvisionedCluster reads a ClusterV2 by its own ID or its clusterV1Id.
func GetProvisionedCluster(ctx context.Context, client rancher.Reader, id string) (rancher.Object, error) {
	id = strings.TrimSpace(id)
	notProvisioned := fmt.Errorf("the cluster %s is imported or hosted, and this needs one that Rancher provisions", id)
	namespace, name, isV2 := strings.Cut(id, "/")
	if !isV2 {
		management, err := client.Get(ctx, rancher.ClusterPath(id))
		if err != nil {
			return nil, err
		}
		if management.String("annotations", "provisioning.cattle.io/administrated") != "true" {
			return nil, notProvisioned
		}
		namespace, name = management.String("fleetWorkspaceName"), management.String("name")
	}
	cluster, err := client.Get(ctx, Provisioned(namespace, name).ObjectPath())
	if err == nil && cluster.Get("spec", "rkeConfig") == nil {
		return nil, notProvisioned
	}
	return cluster, err
}

// Provisioned locates a ClusterV2.
func Provisioned(namespace, name string) engine.Kube {
	return engine.Kube{APIVersion: "provisioning.cattle.io/v1", Kind: "Cluster", Namespace: namespace, Name: name}
}

// ControlPlane locates the object that reports on the nodes of a ClusterV2.
func ControlPlane(namespace, cluster string) engine.Kube {
	return engine.Kube{APIVersion: "rke.cattle.io/v1", Kind: "RKEControlPlane", Namespace: namespace, Name: cluster}
}
