"""Deploys to a cluster of Rancher's with the Kubernetes provider."""

import argparse

import pulumi
import pulumi_kubernetes as kubernetes
import pulumi_rancher2 as rancher2
from pulumi import automation as auto

DAY = 24 * 60 * 60


def declare(cluster_id: str) -> None:
    access = rancher2.Kubeconfig(
        "deployer", cluster_ids=[cluster_id], ttl=30 * DAY, renew_before=10 * DAY
    )
    # With cluster_identifier, a renewed kubeconfig is known to lead to the same cluster.
    cluster = kubernetes.Provider(
        "cluster", kubeconfig=access.kube_config, cluster_identifier=cluster_id
    )
    kubernetes.core.v1.ConfigMap(
        "greeting",
        metadata={"namespace": "default", "name": "greeting"},
        data={"text": "Hello from Rancher"},
        opts=pulumi.ResourceOptions(provider=cluster),
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cluster_id", help="such as local, or a ClusterV2's clusterV1Id")
    cluster_id = parser.parse_args().cluster_id
    stack = auto.create_or_select_stack(cluster_id, "rancher-deploy", lambda: declare(cluster_id))
    stack.up(on_output=print)
