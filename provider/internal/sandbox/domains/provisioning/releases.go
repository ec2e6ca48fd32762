package provisioning

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"
	"sync"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// newestPatches gives the newest patch release on offer for each minor version of Kubernetes.
var newestPatches = [][2]int{{30, 14}, {31, 14}, {32, 11}, {33, 7}, {34, 3}, {35, 2}}

// The configuration keys of every node, and those of servers alone, as name:type=choices. The types, in both spellings
// of a boolean, follow channels-rke2.yaml in rancher/kontainer-driver-metadata.
var (
	agentArgs = options(`cloud-provider-config cloud-provider-name:enum=aws,azure,gcp,rancher-vsphere,harvester,external
		debug:bool docker:boolean kube-proxy-arg:array kubelet-arg:array profile:enum=cis,cis-1.23
		protect-kernel-defaults:boolean resolv-conf selinux:bool snapshotter system-default-registry`)
	serverArgs = options(`audit-policy-file cluster-cidr cluster-dns cluster-domain cni:array
		disable:array=rke2-coredns,rke2-ingress-nginx,rke2-metrics-server disable-cloud-controller:bool
		disable-kube-proxy:boolean disable-network-policy:boolean etcd-arg:array etcd-expose-metrics:boolean flannel-backend
		ingress-controller:array kube-apiserver-arg:array kube-cloud-controller-manager-arg:array kube-controller-manager-arg:array
		kube-scheduler-arg:array secrets-encryption:boolean service-cidr service-node-port-range tls-san:array write-kubeconfig-mode`)
)

func options(listed string) object {
	fields := object{}
	for option := range strings.FieldsSeq(listed) {
		typed, choices, hasChoices := strings.Cut(option, "=")
		name, kind, _ := strings.Cut(typed, ":")
		field := object{"type": cmp.Or(kind, "string")}
		if hasChoices {
			field["options"] = strings.Split(choices, ",")
		}
		fields[name] = field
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
