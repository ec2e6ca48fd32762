package provisioning

import (
	"fmt"
	"net/http"
	"strings"
	"sync"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// newestPatches gives the newest patch release on offer for each minor version of Kubernetes.
var newestPatches = [][2]int{{30, 14}, {31, 14}, {32, 11}, {33, 7}, {34, 3}, {35, 2}}

// The configuration keys of every node, and those of servers alone.
var (
	agentArgs = options(`cloud-provider-config cloud-provider-name debug docker kube-proxy-arg kubelet-arg profile
		protect-kernel-defaults resolv-conf selinux snapshotter system-default-registry`)
	serverArgs = options(`audit-policy-file cluster-cidr cluster-dns cluster-domain cni disable disable-cloud-controller
		disable-kube-proxy disable-network-policy etcd-arg etcd-expose-metrics flannel-backend ingress-controller
		kube-apiserver-arg kube-cloud-controller-manager-arg kube-controller-manager-arg kube-scheduler-arg
		secrets-encryption service-cidr service-node-port-range tls-san write-kubeconfig-mode`)
)

func options(names string) object {
	fields := object{}
	for name := range strings.FieldsSeq(names) {
		fields[name] = object{}
	}
	return fields
}

// encodedReleases holds the largest reply, which never changes, as JSON by distribution.
var encodedReleases = sync.OnceValue(func() map[string]string {
	return map[string]string{"rke2": tree.ToJSON(releases("rke2")), "k3s": tree.ToJSON(releases("k3s"))}
})

func serveReleases(distribution string) core.Handler {
	return func(*core.Call) (core.Answer, error) {
		return core.Answer{Status: http.StatusOK, Body: encodedReleases()[distribution], ContentType: "application/json"}, nil
	}
}

// releases lists the Kubernetes versions on offer for rke2 or k3s, oldest first.
func releases(distribution string) object {
	build := map[string]string{"rke2": "rke2r1", "k3s": "k3s1"}[distribution]
	var data []object
	for _, newest := range newestPatches {
		for patch := range newest[1] + 1 {
			version := fmt.Sprintf("v1.%d.%d+%s", newest[0], patch, build)
			data = append(data, object{"id": version, "type": "release", "version": version, "agentArgs": agentArgs, "serverArgs": serverArgs})
		}
	}
	return object{"type": "collection", "resourceType": "releases", "data": data}
}

func distribution(version string) string {
	if strings.Contains(version, "k3s") {
		return "k3s"
	}
	return "rke2"
}
