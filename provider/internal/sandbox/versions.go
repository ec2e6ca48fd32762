package sandbox

import (
	"fmt"
	"strings"
	"sync"

	"github.com/blang/semver"
)

// since reports whether the server is Rancher 2.<minor> or later.
func (s *Server) since(minor uint64) bool {
	v, err := semver.ParseTolerant(s.options.Version)
	return err != nil || v.Major > 2 || v.Minor >= minor
}

// localKubernetes is the version of the local cluster, and of any other that does not name its own.
const localKubernetes = "v1.34.3"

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
	return map[string]string{"rke2": toJSON(releases("rke2")), "k3s": toJSON(releases("k3s"))}
})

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

func versionInfo(version string) object {
	v, _ := semver.ParseTolerant(version) // Rancher accepts any text as a version.
	return object{"gitVersion": version, "major": "1", "minor": fmt.Sprint(v.Minor), "platform": "linux/amd64"}
}

func kubeVersion(cluster object) object { return child(cluster, "status.version") }

func distribution(version string) string {
	if strings.Contains(version, "k3s") {
		return "k3s"
	}
	return "rke2"
}
